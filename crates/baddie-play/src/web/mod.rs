//! The playground in a browser: what the scripts in `web/site` call.

pub mod host;
mod remote;

use std::any::Any;

use eframe::egui::{Context, Ui};
use eframe::web_sys::HtmlCanvasElement;
use eframe::web_sys::js_sys::Uint8Array;
use eframe::{WebOptions, WebRunner};
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Playground;
use crate::app::Departure;
use crate::studies::parcel;
pub use remote::Remote;

struct App {
    playground: Playground,
    ctx: Context,
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let app = &mut self.playground;
        app.show(ui);
        host::describe(app.title(), &app.news(), &app.description(), app.is_unsaved());
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn Any> {
        Some(self)
    }
}

/// The playground on a canvas.
#[wasm_bindgen]
pub struct Page(WebRunner);

#[wasm_bindgen]
impl Page {
    /// Starts the first scene of the gallery.
    pub async fn start(canvas: HtmlCanvasElement) -> Result<Page, JsValue> {
        report_panics();
        let runner = WebRunner::new();
        let mut playground = Playground::default();
        if !playground.gallery.is_empty() {
            playground.depart(Departure::Exhibit(0));
        }
        let app: eframe::AppCreator =
            Box::new(|made| Ok(Box::new(App { playground, ctx: made.egui_ctx.clone() })));
        runner.start(canvas, WebOptions { dithering: false, ..WebOptions::default() }, app).await?;
        Ok(Self(runner))
    }

    /// Gives it files that came together.
    pub fn receive(&self, names: Vec<String>, contents: Vec<Uint8Array>) {
        self.with(|app| {
            app.receive(names.into_iter().zip(contents.iter().map(Uint8Array::to_vec)).collect())
        });
    }

    /// Shows an error.
    pub fn complain(&self, message: String) {
        self.with(|app| app.error = Some(message));
    }

    fn with(&self, change: impl FnOnce(&mut Playground)) {
        if let Some(mut app) = self.0.app_mut::<App>() {
            change(&mut app.playground);
            app.ctx.request_repaint();
        }
    }
}

/// Runs an errand, in a Web Worker.
#[wasm_bindgen]
pub fn answer(parcel: &[u8]) -> Result<Vec<u8>, String> {
    parcel::answer(parcel).ok_or_else(|| "the errand is unknown".into())
}

/// A panic ends the program, which would otherwise only seem to hang.
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| host::crash(&panic.to_string())));
}
