//! A few random scenes of each family. A failure shows the fewest shapes that still go wrong.

use crate::families::FAMILIES;

fn agree(name: &str, seeds: impl IntoIterator<Item = u64>) {
    let family = FAMILIES.iter().find(|family| family.name == name).unwrap();
    for seed in seeds {
        let trial = family.trial(seed);
        assert!(trial.faults.is_empty(), "seed {seed}\n{}", trial.shrunk().report());
    }
}

#[test]
fn lines_stay_whole_where_the_line_of_sight_skims_their_surface() {
    agree("patches", [305]);
    agree("saddles", [94, 177, 253]);
    agree("coincident", [161, 1141]);
}

#[test]
fn an_outline_follows_a_pleat_narrower_than_a_facet() {
    agree("patches", [37, 288]);
    agree("surfaces", [164]);
}

#[test]
fn a_terrace_seen_edge_on_has_no_outline() {
    agree("saddles", [3100]);
}

#[test]
fn a_crossing_is_whole_on_facets_that_are_hidden_or_edge_on() {
    agree("surfaces", [76, 272]);
    agree("saddles", [104, 169, 286]);
    agree("tangent", [108]);
    agree("surfaces", [2137]);
}

#[test]
fn a_crossing_is_whole_where_both_surfaces_are_steep() {
    agree("surfaces", [228, 2329, 3194]);
    agree("tubes", [2110, 3004]);
    agree("saddles", [1064, 2222]);
    agree("lattice_round_solids", [3250]);
}

#[test]
fn a_saddle_may_lie_in_the_middle_of_a_facets_edge() {
    agree("saddles", [5021]);
}

#[test]
fn a_wedge_of_nearly_half_a_turn_has_an_edge_along_its_axis() {
    agree("wedges", [5029]);
}

#[test]
fn a_glancing_crossing_may_run_past_the_eye() {
    agree("cuts", [4126]);
}

#[test]
fn an_edge_that_touches_a_ball_at_its_middle_is_drawn() {
    agree("lattice_booleans", [162]);
}

#[test]
fn lines_that_cross_twice_take_each_order_in_turn() {
    agree("surfaces", [2276]);
    agree("revolves", [3021]);
    agree("strokes", [2009, 4128]);
}

#[test]
fn the_later_of_two_patches_keeps_the_outline_that_they_share() {
    agree("patches", [4056, 4138]);
}

#[test]
fn the_tip_of_a_needle_is_no_stray_ink() {
    agree("saddles", [3172, 4114]);
}

#[test]
fn a_coarse_mesh_does_not_hide_its_own_outline() {
    agree("smooth_meshes", [2041]);
}

#[test]
fn a_coarse_meshs_outline_is_at_the_depth_of_its_edge() {
    agree("smooth_meshes", [210, 2065, 3089]);
}

#[test]
fn a_solid_behind_the_eye_is_not_sampled_finely() {
    agree("large", [1016]);
}

#[test]
fn a_hole_that_touches_a_wall_from_within_leaves_it_whole() {
    agree("lattice_booleans", [185, 1036, 6038]);
}

#[test]
fn a_symmetrical_fill_is_not_taken_for_a_sliver() {
    agree("saddles", [74]);
}

#[test]
fn a_line_behind_the_edge_of_two_translucent_faces_is_tinted_once() {
    agree("flush_booleans", [77, 185]);
    agree("shells", [257, 1082]);
}

#[test]
fn a_rim_that_lies_in_a_tool_leaves_no_crumbs() {
    agree("lattice_booleans", [104, 1078]);
    agree("revolves", [322]);
}

#[test]
fn a_formula_has_creases_at_its_corners_and_none_at_the_tip_of_a_cone() {
    agree("regions", [3006, 3035, 4057, 4070]);
    agree("equations", [4030, 4064]);
}

#[test]
fn a_line_covers_the_barb_of_a_farther_arrowhead() {
    agree("lattice_strokes", [10320, 11008]);
}

#[test]
fn lines_that_run_together_change_places_as_they_part_in_depth() {
    agree("strokes", [10254]);
    agree("coincident_rings", [10165, 10185]);
    agree("lattice_round_solids", [10224]);
    agree("surfaces", [11008]);
}

#[test]
fn lines_that_meet_at_a_shallow_angle_keep_one_order() {
    agree("lattice_strokes", [12131, 12224, 12317]);
}

#[test]
fn a_circle_on_a_ball_stays_whole_near_the_eye() {
    agree("curves_on_surfaces", [10135]);
}

#[test]
fn a_formula_that_passes_close_by_the_eye_is_finer_there() {
    agree("grid_lines", [238, 13096]);
}

#[test]
fn a_tool_that_touches_a_solid_all_round_leaves_no_skin() {
    agree("lattice_booleans", [11072]);
}

#[test]
fn a_corner_that_barely_leaves_a_ball_is_no_speck() {
    agree("hulls", [10240]);
    agree("booleans", [13032]);
}

macro_rules! families {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            agree(stringify!($name), 0..8);
        }
    )*};
}

families! {
    equations regions solved_twice
    sheets polyhedra touching round_solids curves_on_surfaces surfaces cuts booleans flush_booleans
    hulls meshes smooth_meshes tubes revolves grid_lines large lattice_round_solids lattice_polyhedra
    strokes coincident coincident_rings patches saddles tangent lattice_cuts flush_round_booleans
    shells lattice_strokes creases
    wedges lettering flows
}
