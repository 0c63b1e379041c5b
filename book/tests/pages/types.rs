// Text for the tests of `{{#contract}}` and `{{#function}}`. It is parsed, and never compiled.

/// A [`Bag`].
///
/// ```
/// Bag::new();
/// ```
#[derive(Clone)]
pub struct Bag {
    flags: u32,
    // lab:begin
    secret: u8,
    // lab:end
}

impl Bag {
    /// Adds “é”.
    #[inline]
    pub fn insert(&mut self, flag: u32) {
        // lab:begin insert(self, flag)
        self.flags |= flag;
        // lab:end
    }

    // lab:begin
    fn helper() {}
    // lab:end
}

pub trait Rule {
    /// Applies it.
    fn apply(&self);

    fn twice(&self) {
        self.apply();
    }
}

impl<'a> From<u8> for &'a Bag {
    fn from(_: u8) -> Self {
        &EMPTY
    }
}

impl fmt::Debug for Bag {
    fn fmt(&self, _: &mut Formatter) -> Result {
        Ok(())
    }
}

impl fmt::Display for Bag {
    fn fmt(&self, _: &mut Formatter) -> Result {
        Err(Error)
    }
}
