//! Living beings: their needs, days, minds, health and homes. A unit may have any of these components without the rest.

pub mod arrivals;
pub mod attend;
pub mod beds;
pub mod day;
pub mod escape;
pub mod fate;
pub mod foresight;
pub mod gauge;
pub mod heal;
pub mod health;
pub mod homes;
pub mod leave;
pub mod mask;
pub mod meal;
pub mod mind;
pub mod names;
pub mod needs;
pub mod outfit;
pub mod places;
pub mod relief;
pub mod routine;
pub mod seek;
pub mod skills;
pub mod stroll;
pub mod vitals;
