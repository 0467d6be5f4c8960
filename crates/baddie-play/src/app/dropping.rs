//! Takes the files that are dropped on a page, or chosen in it.

use super::loading::Arrival;
use super::{Departure, Playground};
use crate::files::disk;
use crate::files::open::Source;
use crate::files::shelf::Delivery;

impl Playground {
    /// Each is a name with its bytes.
    pub(crate) fn receive(&mut self, files: Vec<(String, Vec<u8>)>) {
        let names = Vec::from_iter(files.iter().map(|(name, _)| name.as_str())).join(", ");
        let Delivery { is_awaited, lead, legend } = disk::receive(files);
        let used = self.session.as_ref().map_or(&[][..], |session| &session.files);
        let is_used = |path: &std::path::PathBuf| used.iter().any(|file| disk::is_same_file(file, path));
        let lead = lead.filter(|lead| !is_used(lead));
        let legend = legend.filter(|legend| lead.is_some() || !is_used(legend));
        // A scene names its own legend.
        let with_legend = |mut source: Source| {
            source.legend = legend.clone().filter(|_| !source.is_scene()).or(source.legend);
            source
        };
        let failed = self.failed_load().filter(|_| is_awaited || self.error.is_some());
        match (lead, failed) {
            (Some(lead), _) => self.leave(Departure::Open(with_legend(lead.into()).into())),
            (None, Some((source, Arrival::New))) => self.leave(Departure::Open(with_legend(source).into())),
            (None, Some((_, arrival))) => self.reload(arrival),
            (None, None) => match self.source.clone().filter(|source| legend.is_some() && !source.is_scene())
            {
                Some(source) => {
                    self.leave(Departure::Open(with_legend(Source { choice: None, ..source }).into()))
                }
                // One of the open scene's own files is about to be read again.
                None if self.watch.is_pending() => {}
                None => {
                    self.warnings =
                        vec![format!("{names}: nothing to play yet. Drop the level or scene that uses it.")]
                }
            },
        }
    }
}
