use crate::support::{Bench, MODE_1, MODE_7, SYSTEM_VIA};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use scops_machine::{Cycles, FRAME_WIDTH, PALETTE};

const BLACK: u32 = 0x000000;
const RED: u32 = 0xFF0000;
const GREEN: u32 = 0x00FF00;
const BLUE: u32 = 0x0000FF;
const WHITE: u32 = 0xFFFFFF;

fn showing(registers: &[u8], control: u8) -> Bench {
    set_up(Bench::new(), registers, control)
}

pub fn set_up(mut bench: Bench, registers: &[u8], control: u8) -> Bench {
    bench.machine.set_drawing(true);
    bench.set_latch(4, false);
    bench.set_latch(5, true);
    bench.write(0xFE20, control);
    bench.set_crtc(0, registers);
    bench
}

/// Black, red, green and white.
fn mode_1() -> Bench {
    let mut bench = showing(&MODE_1, 0xD8);
    for index in 0..16u8 {
        bench.write(
            0xFE21,
            index << 4 | [7, 6, 5, 0][usize::from(index >> 2 & 2 | index >> 1 & 1)],
        );
    }
    bench
}

fn teletext(rows: &[&[u8]]) -> Bench {
    let mut bench = showing(&MODE_7, 0x4B);
    for (start, row) in (0x7C00..).step_by(40).zip(rows) {
        (start..)
            .zip(*row)
            .for_each(|(address, &byte)| bench.machine.poke(address, byte));
    }
    settle(&mut bench);
    bench
}

pub fn settle(bench: &mut Bench) {
    bench.machine.run_for(Cycles::FRAME * 6);
}

fn pixel(bench: &Bench, x: usize, y: usize) -> u32 {
    PALETTE[usize::from(bench.machine.frame().unwrap().pixels()[y * FRAME_WIDTH + x])]
}

/// A pixel of a MODE 1 screen, counted from its top left.
fn dot(bench: &Bench, x: usize, y: usize) -> u32 {
    pixel(bench, 64 + 2 * x, 24 + 2 * y)
}

fn cell(bench: &Bench, column: usize, row: usize) -> Vec<u32> {
    (0..16 * 20)
        .map(|index| {
            pixel(
                bench,
                80 + 16 * column + index % 16,
                24 + 20 * row + index / 16,
            )
        })
        .collect()
}

fn next_v_sync(bench: &mut Bench) -> u64 {
    bench.write(SYSTEM_VIA + 13, 0x02);
    bench.poll(SYSTEM_VIA + 13, 0x02);
    bench.machine.now().count()
}

#[test]
fn a_field_is_half_a_line_longer_with_interlace() {
    for (mode, cycles) in [(1, 40_000), (0, 39_936)] {
        let mut bench = mode_1();
        bench.set_crtc(8, &[mode]);
        settle(&mut bench);
        let times = [(); 3].map(|()| next_v_sync(&mut bench));
        assert!(
            times
                .windows(2)
                .all(|pair| (pair[1] - pair[0]).abs_diff(cycles) < 8),
            "{times:?}"
        );
    }
}

#[test]
fn bytes_become_pixels_in_the_corners_of_the_screen() {
    let mut bench = mode_1();
    bench.machine.poke(0x3000, 0b0011_0101);
    bench.machine.poke(0x7FFF, 0b0000_0001);
    settle(&mut bench);
    assert_eq!(
        [0, 1, 2, 3].map(|x| dot(&bench, x, 0)),
        [BLACK, RED, GREEN, WHITE]
    );
    assert_eq!(
        [
            dot(&bench, 319, 255),
            dot(&bench, 319, 254),
            dot(&bench, 320, 255)
        ],
        [RED, BLACK, BLACK]
    );
}

#[test]
fn a_scrolled_screen_wraps_round() {
    let mut bench = mode_1();
    bench.machine.poke(0x3000, 0xFF);
    bench.set_crtc(12, &[0x06, 80]);
    settle(&mut bench);
    assert_eq!([dot(&bench, 0, 0), dot(&bench, 0, 248)], [BLACK, WHITE]);
}

#[test]
fn a_palette_change_takes_effect_in_mid_frame() {
    let mut bench = mode_1();
    settle(&mut bench);
    next_v_sync(&mut bench);
    bench.machine.run_for(Cycles::new(130 * 128));
    bench.write(0xFE21, 0x03);
    next_v_sync(&mut bench);
    assert_eq!([dot(&bench, 0, 98), dot(&bench, 0, 102)], [BLACK, BLUE]);
}

#[test]
fn flashing_colours_follow_the_control_register() {
    let mut bench = mode_1();
    bench.write(0xFE21, 0x0E);
    for (control, colour) in [(0xD8, RED), (0xD9, RED ^ WHITE)] {
        bench.write(0xFE20, control);
        settle(&mut bench);
        assert_eq!(dot(&bench, 0, 0), colour);
    }
}

#[test]
fn the_cursor_inverts_one_character() {
    let mut bench = mode_1();
    bench.set_crtc(10, &[7, 7]);
    bench.set_crtc(14, &[0x06, 2]);
    settle(&mut bench);
    assert_eq!(
        [7, 8, 15, 16].map(|x| dot(&bench, x, 7)),
        [BLACK, WHITE, WHITE, BLACK]
    );
    assert_eq!(dot(&bench, 8, 6), BLACK);
}

#[test]
fn teletext_colours_start_after_their_code_and_backgrounds_at_it() {
    let bench = teletext(&[b"\x91\xFF\x9D\x9C"]);
    assert_eq!(
        [0, 1, 2, 3].map(|column| cell(&bench, column, 0)),
        [BLACK, RED, RED, BLACK].map(|colour| vec![colour; 320])
    );
}

#[test]
fn held_graphics_cover_control_codes_and_keep_their_separation() {
    let bench = teletext(&[b"\x91\x9E\xFF\x9A\xFF\x99\x9F\x92"]);
    assert_eq!(cell(&bench, 3, 0), cell(&bench, 2, 0));
    assert!(cell(&bench, 4, 0).contains(&BLACK) && cell(&bench, 4, 0).contains(&RED));
    assert_eq!(
        [5, 6].map(|column| cell(&bench, column, 0)),
        [(); 2].map(|()| cell(&bench, 4, 0))
    );
    assert_eq!(cell(&bench, 7, 0), [BLACK; 320]);
}

#[test]
fn double_height_stretches_a_letter_over_two_rows() {
    let bench = teletext(&[b"R\x8DR", b"R\x8DR"]);
    let stretched: Vec<u32> = cell(&bench, 0, 0)
        .chunks(16)
        .flat_map(|row| row.repeat(2))
        .collect();
    assert_eq!([cell(&bench, 2, 0), cell(&bench, 2, 1)].concat(), stretched);
    assert_eq!(
        cell(&bench, 0, 1),
        [BLACK; 320],
        "the lower row hides text of normal height"
    );
}

#[test]
fn diagonals_are_rounded_and_every_glyph_is_distinct() {
    let codes: Vec<u8> = (32..128).collect();
    let bench = teletext(&codes.chunks(32).collect::<Vec<_>>());
    let glyphs: std::collections::HashSet<_> = (0..96)
        .map(|index| cell(&bench, index % 32, index / 32))
        .collect();
    assert_eq!(glyphs.len(), 96);
    let has_half_rows = |column| {
        cell(&bench, column, 1)
            .chunks(32)
            .any(|pair| pair[..16] != pair[16..])
    };
    assert!(has_half_rows(usize::from(b'X' - b'@')) && !has_half_rows(usize::from(b'H' - b'@')));
}

#[test]
fn flashing_text_shows_three_fields_in_four() {
    let mut bench = teletext(&[b"\x88H"]);
    let mut shows = || {
        next_v_sync(&mut bench);
        cell(&bench, 1, 0).contains(&WHITE)
    };
    assert_eq!((0..64).filter(|_| shows()).count(), 48);
}

#[test]
fn a_ula_write_acts_in_the_middle_of_a_1_mhz_character() {
    const MODE_4: [u8; 14] = [63, 40, 49, 0x24, 38, 0, 32, 34, 0, 7, 0x20, 8, 0x0B, 0];
    // The teletext bit, and then a palette entry.
    for (address, dark, lit) in [(0xFE20, 0x82, 0x80), (0xFE21, 0x07, 0x06)] {
        // At this rate, two pixels to a character, an empty screen is all entry 0.
        let mut bench = showing(&MODE_4, 0x80);
        (0..16).for_each(|entry| bench.write(0xFE21, entry << 4 | 6));
        // Eight writes, 11 cycles apart, in a loop that lasts one line.
        let mut turn = Vec::new();
        for value in [dark, lit].repeat(4) {
            let [low, high] = u16::to_le_bytes(address);
            turn.extend([0xA9, value, 0x8D, low, high, 0xEA, 0x24, 0x70]);
        }
        turn.extend([0x24, 0x70].repeat(11));
        turn.extend([0xEA, 0xEA, 0x4C, 0x00, 0x09]);
        (0x900..)
            .zip(turn)
            .for_each(|(at, byte)| bench.machine.poke(at, byte));
        bench.machine.cpu_mut().pc = 0x900;
        settle(&mut bench);
        let row: Vec<u32> = bench.machine.frame().unwrap().row(200).collect();
        let bands = row.chunk_by(|left, right| left == right).map(<[u32]>::len);
        assert!(
            bands.filter(|&width| width == 88).count() >= 2,
            "&{address:X}"
        );
    }
}

#[test]
fn teletext_is_woven_from_two_fields_in_the_picture_but_not_in_the_frame() {
    let mut bench = teletext(&[b"\x81\x9D"]);
    for field in 0..6 {
        next_v_sync(&mut bench);
        let machine = &mut bench.machine;
        let [frame, picture] = [machine.frame(), machine.picture()]
            .map(|frame| [30, 31].map(|y| frame.unwrap().colour(200, y)));
        assert_eq!(frame[0], frame[1]);
        if field >= 2 {
            assert_eq!(picture[0] ^ picture[1], RED ^ GREEN);
        }
        machine.poke(0x7C00, 0x82 - field % 2);
    }
}

/// The same machine twice: one takes every short cut, and the other none.
struct Twins([Bench; 2]);

impl Twins {
    fn of(make: impl Fn() -> Bench) -> Self {
        let mut twins = [make(), make()];
        twins[0].machine.set_eager(true);
        Self(twins)
    }

    fn both(&mut self, act: impl FnMut(&mut Bench)) {
        self.0.iter_mut().for_each(act);
    }

    fn run_for(&mut self, cycles: u64) {
        self.both(|bench| bench.machine.run_for(Cycles::new(cycles)));
    }

    fn look_alike(&self) -> bool {
        let [eager, lazy] = self.0.each_ref().map(|bench| &bench.machine);
        eager.frame() == lazy.frame() && eager.picture() == lazy.picture()
    }
}

#[test]
fn a_screen_that_is_mostly_still_shows_every_change() {
    const MODE_6: [u8; 14] = [63, 40, 49, 0x24, 30, 2, 25, 27, 1, 9, 0x67, 9, 0x0C, 0];
    let modes = [(MODE_1, 0xD8), (MODE_7, 0x4B), (MODE_6, 0x88)];
    for seed in 0..12 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (mut registers, mut control) = modes[seed as usize % 3];
        let mut twins = Twins::of(|| showing(&registers, control));
        for address in 0x3000..0x8000 {
            let byte = random.random();
            twins.both(|bench| bench.machine.poke(address, byte));
        }
        for step in 0..150 {
            let value: u8 = random.random();
            match random.random_range(0..16) {
                0..4 => {
                    let start = if control & 2 != 0 { 0x7C00 } else { 0x3000 };
                    for _ in 0..value / 4 {
                        let (address, byte) = (random.random_range(start..0x8000), random.random());
                        twins.both(|bench| bench.machine.poke(address, byte));
                        twins.run_for(value.into());
                    }
                }
                4 => twins.both(|bench| bench.write(0xFE21, value)),
                5 => twins.both(|bench| bench.write(0xFE20, control ^ value & 1)),
                6 => twins.both(|bench| bench.set_crtc(13, &[value])),
                7 => twins.both(|bench| bench.set_crtc(10, &[value & 0x67, 9])),
                8 => twins.both(|bench| bench.set_crtc(14, &[registers[12] + 1, value])),
                // Moves or trims the picture, or cuts its rows short.
                9 | 10 => {
                    let register = *[1, 2, 5, 6, 7, 9].choose(&mut random).unwrap();
                    let less = registers[usize::from(register)].saturating_sub(value & 2);
                    twins.both(|bench| bench.set_crtc(register, &[less]));
                }
                11 if value < 64 => {
                    (registers, control) = *modes.choose(&mut random).unwrap();
                    twins.both(|bench| bench.write(0xFE20, control));
                    twins.both(|bench| bench.set_crtc(0, &registers));
                }
                _ => {}
            }
            twins.run_for(random.random_range(1..80_000));
            // With no sync, a picture may be finished up to a character row late.
            twins.both(|bench| _ = bench.machine.checkpoint());
            assert!(twins.look_alike(), "seed {seed}, step {step}");
        }
    }
}

#[test]
fn a_still_screen_is_painted_again_after_its_planes_are_changed() {
    for mut bench in [mode_1(), teletext(&[b"Still"])] {
        settle(&mut bench);
        let before = bench.machine.picture().unwrap().pixels().to_vec();
        for plane in bench.machine.planes() {
            plane.fill(1);
        }
        settle(&mut bench);
        assert!(bench.machine.picture().unwrap().pixels() == before);
    }
}

#[test]
fn a_picture_with_no_vertical_sync_is_finished_within_a_row() {
    let mut twins = Twins::of(mode_1);
    twins.both(|bench| bench.set_crtc(7, &[127]));
    let mut finished = [Vec::new(), Vec::new()];
    for line in 0..4000 {
        twins.run_for(128);
        for (lines, bench) in finished.iter_mut().zip(&twins.0) {
            lines.resize(bench.machine.frame().unwrap().number() as usize, line);
        }
    }
    let [eager, lazy] = finished;
    assert!(eager.len() >= 10 && eager.len() == lazy.len());
    assert!(
        eager
            .iter()
            .zip(lazy)
            .all(|(eager, lazy)| lazy - eager <= 8)
    );
}

#[test]
fn no_vertical_sync_is_missed_among_tiny_lines_and_frames() {
    for seed in 0..40 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut twins = Twins::of(Bench::new);
        for step in 0..1000 {
            let (register, value) = (random.random_range(0..10), random.random_range(0..6));
            // A sync of one line, so that it can come and go between two looks.
            let value = if register == 3 { value | 0x10 } else { value };
            twins.both(|bench| bench.write(SYSTEM_VIA + 13, 0x02));
            twins.both(|bench| bench.set_crtc(register, &[value]));
            twins.run_for(1 << random.random_range(0..12));
            let [eager, lazy] = twins.0.each_mut().map(|bench| bench.machine.checkpoint());
            assert!(eager == lazy, "seed {seed}, step {step}");
        }
    }
}

#[test]
fn a_short_row_that_becomes_like_its_neighbour_is_painted_again() {
    for changed in 0..2 {
        let mut bench = mode_1();
        bench.set_crtc(4, &[77, 0, 2, 70, 0, 3]);
        for row in [1 - changed, changed] {
            bench.machine.poke(0x3000 + 640 * row, 0xFF);
            settle(&mut bench);
        }
        assert_eq!([0, 4].map(|y| dot(&bench, 0, y)), [WHITE; 2]);
    }
}
