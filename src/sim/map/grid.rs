//! One value for each tile.

use std::ops::{Index, IndexMut, RangeInclusive};

use super::{Area, Chunk, Pos};

#[derive(Clone, Debug, PartialEq)]
pub struct Grid<T> {
    width: i16,
    height: i16,
    cells: Vec<T>,
}

impl<T: Clone> Grid<T> {
    pub fn filled((width, height): (i16, i16), value: T) -> Self {
        Self { width, height, cells: vec![value; width as usize * height as usize] }
    }

    /// The grid with these cells in reading order, if there are as many as tiles.
    pub fn from_cells((width, height): (i16, i16), cells: Vec<T>) -> Option<Self> {
        let fits = width > 0 && height > 0 && cells.len() == width as usize * height as usize;
        fits.then_some(Self { width, height, cells })
    }

    pub fn map<U>(&self, convert: impl FnMut(T) -> U) -> Grid<U> {
        Grid { width: self.width, height: self.height, cells: self.cells.iter().cloned().map(convert).collect() }
    }

    /// A grid with one value for each chunk of this one.
    pub fn by_chunk<U: Clone>(&self, value: U) -> Grid<U> {
        let last = Chunk::of(self.bounds().max).place();
        Grid::filled((last.x + 1, last.y + 1), value)
    }

    pub fn size(&self) -> (i16, i16) {
        (self.width, self.height)
    }

    pub fn bounds(&self) -> Area {
        Area::sized(Pos::new(0, 0), self.size())
    }

    pub fn contains(&self, at: Pos) -> bool {
        (at.x as u16) < self.width as u16 && (at.y as u16) < self.height as u16
    }

    pub fn get(&self, at: Pos) -> Option<T> {
        self.contains(at).then(|| self[at].clone())
    }

    pub fn row(&self, y: i16, columns: RangeInclusive<i16>) -> &[T] {
        &self.cells[y as usize * self.width as usize..][*columns.start() as usize..=*columns.end() as usize]
    }

    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, at: Pos) -> &T {
        &self.cells[at.y as usize * self.width as usize + at.x as usize]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, at: Pos) -> &mut T {
        &mut self.cells[at.y as usize * self.width as usize + at.x as usize]
    }
}
