//! How fast time runs.

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Speed {
    Normal,
    Fast,
    Faster,
    Fastest,
    FlatOut,
}

impl Speed {
    const ALL: [Self; 5] = [Self::Normal, Self::Fast, Self::Faster, Self::Fastest, Self::FlatOut];

    /// `None` for as many as the machine can do.
    pub fn ticks_a_second(self) -> Option<u32> {
        [Some(10), Some(30), Some(100), Some(400), None][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["> 1x", ">> 3x", ">> 10x", ">> 40x", ">> max"][self as usize]
    }

    pub fn shifted(self, by: isize) -> Self {
        Self::ALL[(self as usize).saturating_add_signed(by).min(Self::ALL.len() - 1)]
    }
}
