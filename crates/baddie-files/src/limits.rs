//! Bounds on input, so that a small file cannot ask for endless time or memory.

pub(crate) const FILE_BYTES: u64 = 256 << 20;
pub(crate) const TOML_BYTES: usize = 64 << 20;
pub(crate) const XML_NODES: u32 = 1 << 22;
pub(crate) const GROUP_DEPTH: usize = 32;
pub(crate) const SPAWNS: usize = 10_000;
/// The cells of all the layers in a file.
pub(crate) const LAYER_CELLS: usize = 1 << 26;
/// The bytes that objects copy from their templates.
pub(crate) const TEMPLATE_BYTES: usize = 1 << 26;
/// The steps taken to fit a file's shapes to the grid, about one for each cell of each shape.
pub(crate) const SHAPE_STEPS: usize = 1 << 27;

/// An allowance that refuses, with a message, to be overspent.
pub(crate) struct Budget {
    left: usize,
    refusal: &'static str,
}

impl Budget {
    pub(crate) fn new(left: usize, refusal: &'static str) -> Self {
        Self { left, refusal }
    }

    pub(crate) fn layer_cells() -> Self {
        Self::new(
            LAYER_CELLS,
            "the layers hold more than 67,108,864 cells in all; split the file or remove layers",
        )
    }

    pub(crate) fn spend(&mut self, amount: usize) -> Result<(), String> {
        self.left = self.left.checked_sub(amount).ok_or(self.refusal)?;
        Ok(())
    }
}
