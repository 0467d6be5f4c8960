//! Has the editor take brain files for resources from the first time that it opens a project.
//!
//! Godot's first scan comes before it knows `brain_loader.gd`, so it lists them as text, which it never exports.

use godot::classes::{EditorFileSystem, EditorFileSystemDirectory, EditorInterface, EditorPlugin};
use godot::classes::{IEditorExportPlugin, IEditorPlugin, ResourceLoader};
use godot::prelude::*;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct BaddiePlugin {
    is_done: bool,
    exporter: Option<Gd<BaddieExporter>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl BaddiePlugin {
    /// Listing a file again is a change too, so it is done once.
    #[func(gd_self)]
    fn on_files_changed(mut this: Gd<Self>) {
        let has_loader =
            ResourceLoader::singleton().get_recognized_extensions_for_type("BaddieBrain").contains("toml");
        let is_settled = files().is_some_and(|files| !files.is_scanning());
        if has_loader && is_settled && !std::mem::replace(&mut this.bind_mut().is_done, true) {
            relist_brains();
        }
    }
}

#[godot_api]
impl IEditorPlugin for BaddiePlugin {
    fn enter_tree(&mut self) {
        let exporter = self.exporter.insert(BaddieExporter::new_gd()).clone();
        self.base_mut().add_export_plugin(&exporter);
        if let Some(mut files) = files() {
            files.connect("filesystem_changed", &self.base().callable("on_files_changed"));
        }
    }

    fn exit_tree(&mut self) {
        if let Some(exporter) = self.exporter.take() {
            self.base_mut().remove_export_plugin(&exporter);
        }
        if let Some(mut files) = files() {
            files.disconnect("filesystem_changed", &self.base().callable("on_files_changed"));
        }
    }
}

/// An export from the command line starts before anyone else hears that the scan is over.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorExportPlugin)]
struct BaddieExporter;

#[godot_api]
impl IEditorExportPlugin for BaddieExporter {
    fn get_name(&self) -> GString {
        "baddie".into()
    }

    fn export_begin(&mut self, _: PackedStringArray, _: bool, _: GString, _: u32) {
        relist_brains();
    }

    // The `godot` crate requires these three, which Godot calls only if it is asked to.
    fn customize_resource(&mut self, _: Gd<Resource>, _: GString) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _: Gd<Node>, _: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }
}

fn files() -> Option<Gd<EditorFileSystem>> {
    EditorInterface::singleton().get_resource_filesystem()
}

fn relist_brains() {
    if let Some(mut files) = files() {
        files
            .get_filesystem()
            .map(listed_as_text)
            .unwrap_or_default()
            .iter()
            .for_each(|path| files.update_file(path));
    }
}

fn listed_as_text(folder: Gd<EditorFileSystemDirectory>) -> Vec<GString> {
    let is_missed = |&index: &i32| {
        folder.get_file_type(index) != "BaddieBrain" && folder.get_file(index).ends_with(".toml")
    };
    let mut paths = Vec::from_iter(
        (0..folder.get_file_count()).filter(is_missed).map(|index| folder.get_file_path(index)),
    );
    for index in 0..folder.get_subdir_count() {
        paths.extend(folder.get_subdir(index).map(listed_as_text).unwrap_or_default());
    }
    paths
}
