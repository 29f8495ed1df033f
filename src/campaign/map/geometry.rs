//! Where hexes lie, in lengths of a side from the middle of hex 0000.

use crate::rules::travel::Hex;

impl Hex {
    /// From its top side to its bottom side.
    pub(crate) const HEIGHT: f64 = 1.732_050_807_568_877_2;

    pub(crate) fn centre(self) -> [f64; 2] {
        let rise = if self.column % 2 == 0 { 0.0 } else { 0.5 };
        [1.5 * f64::from(self.column), Self::HEIGHT * (f64::from(self.row) - rise)]
    }

    pub(crate) fn contains(self, [x, y]: [f64; 2]) -> bool {
        let [centre_x, centre_y] = self.centre();
        let (across, down) = ((x - centre_x).abs(), (y - centre_y).abs());
        down <= Self::HEIGHT / 2.0 && across + down / Self::HEIGHT <= 1.0
    }
}
