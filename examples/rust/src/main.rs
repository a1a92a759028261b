//! Darkens an image through a palette, many times over.

#[inline(never)]
fn recolour(pixels: &mut [u32], palette: &[u32]) {
    for pixel in pixels {
        *pixel = palette[*pixel as usize % 256];
    }
}

#[inline(never)]
fn darken(pixels: &mut [u32], strength: u32) {
    for pixel in pixels {
        *pixel /= if cfg!(feature = "strength") { strength } else { 4 };
    }
}

fn main() {
    let strength = std::env::args().count() as u32 + 3;
    let palette: Vec<u32> = (0..64 * strength).map(|n| n * 7 + 1).collect();
    let mut pixels: Vec<u32> = (0..4096).collect();
    for _ in 0..1000 {
        darken(&mut pixels, strength);
        recolour(&mut pixels, &palette);
    }
    println!("{}", pixels.iter().sum::<u32>());
}
