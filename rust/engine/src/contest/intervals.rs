//! Estimates with their 95% intervals, each as the value, the low end and the high end.

/// Standard errors to each side of a 95% interval.
pub const Z: f64 = 1.959963984540054;

/// A proportion with its Wilson interval.
pub fn wilson(rate: f64, trials: u64) -> [f64; 3] {
    let weight = Z * Z / trials as f64;
    let centre = (rate + weight / 2.0) / (1.0 + weight);
    let margin = (weight * rate * (1.0 - rate) + weight * weight / 4.0).sqrt() / (1.0 + weight);
    [rate, (centre - margin).clamp(0.0, rate), (centre + margin).clamp(rate, 1.0)]
}

/// A score as an Elo difference. A score of 0 or 1 counts one extra draw, to keep the result finite.
pub fn elo([score, low, high]: [f64; 3], games: u64) -> [f64; 3] {
    if score > 0.5 {
        let [value, low, high] = elo([1.0 - score, 1.0 - high, 1.0 - low], games);
        return [-value, -high, -low];
    }
    let of = |share: f64| 400.0 * libm::log10(share / (1.0 - share));
    if score > 0.0 {
        return [score, low, high].map(of);
    }
    let value = of(0.5 / (games + 1) as f64);
    [value, 2.0 * value - of(high), of(high)]
}
