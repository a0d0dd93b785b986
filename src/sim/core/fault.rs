//! What an audit finds.

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

macro_rules! require {
    ($holds:expr, $($complaint:tt)+) => {
        if !$holds {
            return Err($crate::sim::core::Fault(format!($($complaint)+)));
        }
    };
}
pub(crate) use require;
