//! The functions of `web/site/host.js`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    pub(crate) fn announce(words: &str);
    #[wasm_bindgen(js_name = setTitle)]
    pub(super) fn set_title(title: &str);
    #[wasm_bindgen(js_name = pageAddress)]
    pub(super) fn page_address() -> String;
    pub(super) fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = pickFiles)]
    pub(crate) fn pick_files(is_folder: bool);
    #[wasm_bindgen(js_name = hasTouchScreen)]
    pub(crate) fn has_touch_screen() -> bool;
    /// Takes the link that was opened out of the address bar.
    #[wasm_bindgen(js_name = forgetLink)]
    pub(crate) fn forget_link();
    #[wasm_bindgen(js_name = copyLink)]
    pub(super) fn copy_link(link: &str);
    /// Returns whether the last link was copied, or `None` while the browser has not said.
    #[wasm_bindgen(js_name = wasLinkCopied)]
    pub(crate) fn was_link_copied() -> Option<bool>;
    #[wasm_bindgen(js_name = flushAfter)]
    pub(super) fn flush_after(milliseconds: u32);

    pub(super) fn load(key: &str) -> Option<String>;
    /// Returns only the first characters of a value.
    #[wasm_bindgen(js_name = loadStart)]
    pub(super) fn load_start(key: &str, length: usize) -> Option<String>;

    /// Stores a value. If the browser refuses, it lasts only as long as this tab.
    pub(super) fn store(key: &str, value: &str);

    /// Returns why some value lasts only as long as this tab.
    #[wasm_bindgen(js_name = storageTrouble)]
    pub(super) fn storage_trouble() -> Option<String>;

    /// Asks the browser never to clear the storage by itself.
    #[wasm_bindgen(js_name = askToKeepStorage)]
    pub(super) fn ask_to_keep_storage();

    #[wasm_bindgen(js_name = isStorageKept)]
    pub(super) fn is_storage_kept() -> bool;

    /// Starts to take over the unsaved work of tabs that have closed.
    #[wasm_bindgen(js_name = adoptWork)]
    pub(crate) fn adopt_work();

    #[wasm_bindgen(js_name = hasAdoptedWork)]
    pub(crate) fn has_adopted_work() -> bool;

    /// Returns the project that this browser tab had before a reload.
    #[wasm_bindgen(js_name = projectOfTab)]
    pub(crate) fn project_of_tab() -> Option<String>;

    #[wasm_bindgen(js_name = setProjectOfTab)]
    pub(crate) fn set_project_of_tab(folder: &str);
    pub(super) fn remove(key: &str);
    pub(super) fn keys(prefix: &str) -> Vec<String>;
    /// Takes one of this tab's keys. Returns false if it is another tab's, or taken already.
    pub(super) fn claim(key: &str) -> bool;
    #[wasm_bindgen(js_name = uniqueName)]
    pub(super) fn unique_name() -> String;

    pub(super) type Running;
    /// Starts work in a Web Worker. `done` gets nothing if the work has failed.
    #[wasm_bindgen(js_name = startWork)]
    pub(super) fn start_work(
        name: &str,
        order: &[u8],
        done: &Closure<dyn FnMut(Option<Vec<u8>>)>,
    ) -> Running;
    #[wasm_bindgen(method)]
    pub(super) fn cancel(this: &Running);
}
