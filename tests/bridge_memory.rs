//! What the tokio bridge leaves on the heap.

#![cfg(feature = "tokio")]

#[path = "../router/tests/counting/mod.rs"]
mod counting;

use counting::BYTES;
use input_router::{InputRouter, Time, bridge};

const STREAMS: usize = 10_000;

/// Opens streams and drops them, then ends a frame with no item for them. Gives the bytes in use before the drop and
/// after the frame.
fn churn<S>(router: &mut InputRouter, open: fn(&mut InputRouter, usize) -> S, count: usize) -> [isize; 2] {
    let streams: Vec<_> = (0..count).map(|_| open(router, 16)).collect();
    let in_use = BYTES.get();
    drop(streams);
    router.frame(Time::ZERO, &mut ());
    [in_use, BYTES.get()]
}

#[test]
fn streams_that_are_dropped_together_are_freed_without_waiting_for_an_item() {
    fn check<S>(open: fn(&mut InputRouter, usize) -> S) {
        let router = &mut InputRouter::new();
        let [_, before] = churn(router, open, 0);
        let [in_use, left] = churn(router, open, STREAMS).map(|bytes| bytes - before);
        // The router's lists keep their capacity, and the next streams use it.
        assert!(left < in_use / 2, "{left} of {in_use} bytes stay");
        assert_eq!([(); 2].map(|()| churn(router, open, STREAMS)[1] - before), [left; 2]);
    }
    check(bridge::actions);
    check(bridge::gestures);
}

#[test]
fn streams_that_come_and_go_one_by_one_leave_nothing_behind() {
    let router = &mut InputRouter::new();
    let mut stretch = |count| {
        for _ in 0..count {
            churn(router, bridge::actions, 1);
            churn(router, bridge::gestures, 1);
        }
        BYTES.get()
    };
    let settled = stretch(100);
    assert_eq!(stretch(STREAMS), settled);
}
