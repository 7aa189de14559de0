//! Shows what the compiler is given once a pipeline's constants are known. A driver's output is another matter.

use std::ops::Range;

use naga::{Expression, Function, Module, ScalarKind};

/// The functions that read any of the constants: as they are written, and with each use replaced by its value.
/// A key is an override's `@id` if it has one, and else its name.
pub fn substitute(source: &str, constants: &[(String, f64)]) -> Option<[String; 2]> {
    let module = super::parse(source).ok()?;
    let mut listings = [String::new(), String::new()];
    for (handle, function) in module.functions.iter() {
        let uses = uses(&module, function, constants);
        if !uses.is_empty() {
            let bytes = module.functions.get_span(handle).to_range()?;
            let mut substituted = source[bytes.clone()].to_owned();
            for (found, value) in uses.iter().rev() {
                substituted.replace_range(found.start - bytes.start..found.end - bytes.start, value);
            }
            listings[0] += &format!("{}\n\n", &source[bytes]);
            listings[1] += &format!("{substituted}\n\n");
        }
    }
    Some(listings.map(|listing| listing.trim_end().into()))
}

/// In the order of the text.
fn uses(module: &Module, function: &Function, constants: &[(String, f64)]) -> Vec<(Range<usize>, String)> {
    let found = function.expressions.iter().filter_map(|(handle, expression)| {
        let Expression::Override(constant) = *expression else { return None };
        let constant = &module.overrides[constant];
        let key = constant.id.map(|id| id.to_string()).or(constant.name.clone())?;
        let &(_, value) = constants.iter().find(|(given, _)| *given == key)?;
        let literal = match module.types[constant.ty].inner.scalar_kind()? {
            ScalarKind::Bool => (value != 0.0).to_string(),
            ScalarKind::Float => format!("{:?}", value as f32),
            _ => value.to_string(),
        };
        Some((function.expressions.get_span(handle).to_range()?, literal))
    });
    let mut uses: Vec<_> = found.collect();
    uses.sort_by_key(|(bytes, _)| bytes.start);
    uses.dedup();
    uses
}
