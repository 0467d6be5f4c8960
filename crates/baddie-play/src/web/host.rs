//! What the page does for the playground, in `web/site/host.js`.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    pub fn download(name: &str, bytes: &[u8]);

    #[wasm_bindgen(js_name = chooseFiles)]
    pub fn choose_files();

    pub fn describe(title: &str, news: &str, description: &str, is_unsaved: bool);

    pub fn crash(message: &str);

    /// A Web Worker with its own copy of this program.
    pub type Courier;

    #[wasm_bindgen(constructor)]
    pub fn new() -> Courier;

    #[wasm_bindgen(method)]
    pub fn send(this: &Courier, parcel: &[u8]);

    /// Its answer once it has one, or why there will be none.
    #[wasm_bindgen(method, catch)]
    pub fn receive(this: &Courier) -> Result<Option<Vec<u8>>, wasm_bindgen::JsValue>;

    #[wasm_bindgen(method)]
    pub fn stop(this: &Courier);
}
