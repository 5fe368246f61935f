//! Every other feature, through each way in, at its usual size and at ten times that.

use input_router_bench::harness;
use input_router_bench::ours::Ours;
use input_router_bench::workload::{action_cases, key_cases};

fn main() {
    let mut cases = key_cases::<Ours>();
    cases.extend(action_cases::<Ours>(&[16, 64, 1024, 10_240]));
    harness::run(cases);
}
