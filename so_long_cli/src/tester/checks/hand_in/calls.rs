//! The checks of what the sources call and define: functions, images and global variables.

use std::collections::BTreeMap;

use so_long_core::text::count;

use super::symbols::{IMPLICIT, SPELLED, Sources};
use super::{listing, verdict};
use crate::tester::judge::verdict::CaseResult;
use crate::tester::judge::verdict::Status::{Failed, Passed, Skipped};

const ALLOWED: &str = "open close read write malloc free perror strerror exit gettimeofday";
/// The functions of the maths library. Each also exists with `f` or `l` after its name.
const MATHS: &str = "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc \
    exp exp10 exp2 expm1 fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma llrint \
    llround log log10 log1p log2 logb lrint lround modf nan nearbyint nextafter pow remainder remquo \
    rint round scalbn sin sincos sinh sqrt tan tanh tgamma trunc";
/// Checks that only allowed functions are called. `check` is the name of the verdict.
pub(super) fn functions(check: &str, sources: &Sources, allowed: &[String]) -> CaseResult {
    let mut forbidden: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (file, symbols) in &sources.files {
        for name in
            symbols.wanted.difference(&sources.defined).filter_map(|symbol| function(symbol))
        {
            if !is_allowed(name) && !allowed.iter().any(|extra| extra.trim() == name) {
                forbidden.entry(name).or_default().push(file);
            }
        }
    }
    if forbidden.is_empty() {
        return verdict(check, Passed, "calls only allowed functions");
    }
    let names: Vec<&str> = forbidden.keys().copied().collect();
    let details =
        forbidden.iter().map(|(name, files)| format!("{name}, in {}", files.join(", "))).collect();
    let message = format!("calls functions that are not allowed: {}", names.join(", "));
    let mut verdict = listing(check, message, details);
    verdict.details.push("If your subject allows one, name it with `--allow`.".into());
    verdict
}

pub(super) fn globals(sources: &Sources) -> CaseResult {
    let mut found = Vec::new();
    for (file, symbols) in &sources.files {
        found.extend(symbols.mutable_globals.iter().map(|name| format!("{name}, in {file}")));
    }
    if found.is_empty() {
        return verdict("globals", Passed, "has no global variable that can change");
    }
    let message = format!("has {} that can change", count(found.len(), "global variable"));
    listing("globals", message, found)
}

pub(super) fn images(sources: &Sources) -> CaseResult {
    if sources.call("mlx_put_image_to_window") || sources.call("mlx_image_to_window") {
        verdict("images", Passed, "draws with images")
    } else if sources.call("mlx_pixel_put") {
        verdict(
            "images",
            Failed,
            "draws with `mlx_pixel_put` alone, but the subject asks for images",
        )
    } else {
        verdict("images", Skipped, "no call that draws was found")
    }
}

/// Returns the name that the source used for a symbol. `None` for what the compiler adds by itself.
fn function(symbol: &str) -> Option<&str> {
    match symbol {
        "_exit" | "_Exit" => Some(symbol),
        "__assert_fail" | "__assert_rtn" => Some("assert"),
        "__ctype_b_loc" => Some("ctype.h"),
        // A standard stream is not reported, because the function that takes it is.
        "stdin" | "stdout" | "stderr" => None,
        _ => [SPELLED, "__isoc99_", "__isoc23_"]
            .iter()
            .find_map(|prefix| symbol.strip_prefix(prefix))
            .or((!symbol.starts_with('_') && !IMPLICIT.contains(&symbol)).then_some(symbol)),
    }
}

fn is_allowed(name: &str) -> bool {
    name.starts_with("mlx_")
        || ALLOWED.split(' ').any(|allowed| allowed == name)
        || MATHS
            .split(' ')
            .any(|base| name.strip_prefix(base).is_some_and(|rest| ["", "f", "l"].contains(&rest)))
}
