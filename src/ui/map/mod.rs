//! The map. A frame reads only the tiles that it shows.

mod air;
mod camera;
mod figures;
mod light;
mod overview;
mod scene;
mod view;

pub use camera::in_view;
pub use figures::{color_of, figure};
pub use light::Phase;
pub use overview::{draw as draw_overview, draw_small, scale};
pub use scene::Scene;
pub use view::draw;
