//! Which tiles are in view.

use ratatui::layout::Rect;

use crate::{
    sim::{
        core::World,
        map::{Area, Pos},
    },
    ui::seat::Seat,
};

/// The tiles that the last frame showed.
pub fn in_view(seat: &Seat) -> Area {
    Area::sized(seat.camera.unwrap_or_default(), (seat.map_area.width as i16, seat.map_area.height as i16))
}

/// The view holds still until the cursor nears its edge, and then jumps, since scrolling costs a whole screen.
pub fn aim(seat: &mut Seat, world: &World, area: Rect) {
    let (map_width, map_height) = world.map.bounds().size();
    seat.camera.take_if(|_| seat.map_area != area);
    let axis = |camera: Option<i16>, cursor: i16, view: u16, map: i16, margin: i16| {
        let view = view as i16;
        let steady =
            camera.filter(|camera| seat.is_dragging || (camera + margin..camera + view - margin).contains(&cursor));
        if map <= view { (map - view) / 2 } else { steady.unwrap_or(cursor - view / 2).clamp(0, map - view) }
    };
    let x = axis(seat.camera.map(|camera| camera.x), seat.cursor.x, area.width, map_width, 3);
    let y = axis(seat.camera.map(|camera| camera.y), seat.cursor.y, area.height, map_height, 1);
    (seat.camera, seat.map_area) = (Some(Pos::new(x, y)), area);
}
