//! Times cases with criterion, and prints the best sample of each.

use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use criterion::{Criterion, SamplingMode};
use serde_json::{Value, json};

/// Cases take turns this many times, so that a noisy moment cannot favour one side.
const ROUNDS: usize = 3;

/// One contender on one workload.
pub struct Case {
    workload: String,
    contender: String,
    /// How many events, queries or frames one run is.
    units: usize,
    run: Box<dyn FnMut()>,
}

impl Case {
    pub fn new(workload: impl ToString, contender: impl ToString, units: usize, run: impl FnMut() + 'static) -> Case {
        Case { workload: workload.to_string(), contender: contender.to_string(), units, run: Box::new(run) }
    }
}

/// Times the cases whose workload contains the first argument, and prints a `result` line for each.
///
/// With a second argument, it runs each that many times and measures nothing: for a profiler.
pub fn run(mut cases: Vec<Case>) {
    let filter = env::args().nth(1).unwrap_or_default();
    cases.retain(|case| case.workload.contains(&filter));
    assert!(!cases.is_empty(), "no workload has {filter:?} in its name");
    if let Some(times) = env::args().nth(2) {
        return cases.iter_mut().for_each(|case| repeat(case, times.parse().expect("a number of runs")));
    }
    let mut best = vec![f64::INFINITY; cases.len()];
    for _ in 0..ROUNDS {
        for (case, best) in cases.iter_mut().zip(&mut best) {
            *best = best.min(time(case) / case.units as f64);
        }
    }
    for (case, ns) in cases.iter().zip(best) {
        println!("result {}", json!({"workload": case.workload, "contender": case.contender, "ns": ns}));
    }
}

#[inline(never)]
fn repeat(case: &mut Case, times: usize) {
    (0..times).for_each(|_| (case.run)());
    println!("{} ({}): {} units", case.workload, case.contender, times * case.units);
}

/// Nanoseconds for one run, in the quickest sample.
fn time(case: &mut Case) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let mut criterion = Criterion::default().output_directory(folder.path()).without_plots().nresamples(1001);
    let mut group = criterion.benchmark_group("group");
    group.sampling_mode(SamplingMode::Flat).sample_size(20);
    group.warm_up_time(Duration::from_millis(30)).measurement_time(Duration::from_millis(150));
    group.bench_function("case", |bencher| bencher.iter(&mut case.run));
    group.finish();
    quickest_sample(&folder.path().join("group/case/new/sample.json"))
}

fn quickest_sample(path: &Path) -> f64 {
    let samples: Value = fs::read_to_string(path).unwrap().parse().unwrap();
    let column = |name: &str| samples[name].as_array().unwrap().iter().map(|number| number.as_f64().unwrap());
    column("times").zip(column("iters")).map(|(time, runs)| time / runs).fold(f64::INFINITY, f64::min)
}
