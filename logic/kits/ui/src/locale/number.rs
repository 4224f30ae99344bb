//! The options of Fluent's `NUMBER` that count digits, which fluent-bundle mostly ignores.

use fluent_bundle::types::FluentNumber;
use fluent_bundle::{FluentArgs, FluentValue};

/// More than an `f64` holds.
const MAX_DIGITS: usize = 17;

/// Rounds the number itself, so that plurals go by what is shown.
pub(super) fn number<'a>(values: &[FluentValue<'a>], named: &FluentArgs<'_>) -> FluentValue<'a> {
    let mut result = fluent_bundle::builtins::NUMBER(values, named);
    if let FluentValue::Number(FluentNumber { value, options }) = &mut result {
        let count = |digits: usize| digits.min(MAX_DIGITS) as i32;
        let significant = |digits, value| count(digits) - 1 - exponent(value);
        let most = options
            .maximum_significant_digits
            .map(|digits| significant(digits, *value));
        if let Some(places) = most.or(options.maximum_fraction_digits.map(count)) {
            *value = shifted(shifted(*value, places).round(), -places) + 0.0;
        }
        let least = options
            .minimum_significant_digits
            .map(|digits| significant(digits, *value));
        let least = least
            .or(options.minimum_fraction_digits.map(count))
            .filter(|&places| places > 0);
        options.minimum_fraction_digits = least.map(|places| (places as usize).min(MAX_DIGITS));
    }
    result
}

/// A number with the zeros in front that it asks for.
pub(super) fn padded<M>(value: &FluentValue<'_>, _: &M) -> Option<String> {
    let FluentValue::Number(number) = value else {
        return None;
    };
    let wanted = number.options.minimum_integer_digits?.min(MAX_DIGITS);
    let text = number.as_string();
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    let zeros = wanted.saturating_sub(digits.find('.').unwrap_or(digits.len()));
    Some(format!("{sign}{}{digits}", "0".repeat(zeros)))
}

/// Moves the decimal point, with none of the error that multiplying would add.
fn shifted(value: f64, places: i32) -> f64 {
    format!("{value}e{places}").parse().unwrap_or(value)
}

fn exponent(value: f64) -> i32 {
    let text = format!("{value:e}");
    text.split_once('e')
        .and_then(|(_, exponent)| exponent.parse().ok())
        .unwrap_or(0)
}
