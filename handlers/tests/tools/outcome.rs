use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::task::{Context, Poll, Wake, Waker};

use input_router_handlers::Outcome;

#[derive(Default)]
struct Task(AtomicU32);

impl Wake for Task {
    fn wake(self: Arc<Self>) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

fn poll(outcome: &mut Outcome<u8>, task: &Arc<Task>) -> Poll<u8> {
    Pin::new(outcome).poll(&mut Context::from_waker(&Waker::from(Arc::clone(task))))
}

#[test]
fn the_first_value_counts_and_wakes_the_last_task_to_ask() {
    let (mut resolver, mut outcome) = Outcome::channel(|| 0);
    let tasks = [Arc::default(), Arc::default()];
    assert!(tasks.iter().all(|task| poll(&mut outcome, task).is_pending()));
    resolver.resolve(1);
    resolver.resolve(2);
    drop(resolver);
    assert_eq!(tasks.each_ref().map(|task| task.0.load(Ordering::Relaxed)), [0, 1]);
    assert_eq!(poll(&mut outcome, &tasks[1]), Poll::Ready(1));
}

#[test]
fn a_resolver_dropped_on_any_thread_wakes_with_the_fallback() {
    let (resolver, mut outcome) = Outcome::channel(|| 9);
    let task = Arc::default();
    assert!(poll(&mut outcome, &task).is_pending());
    std::thread::spawn(|| drop(resolver)).join().unwrap();
    assert_eq!((task.0.load(Ordering::Relaxed), poll(&mut outcome, &task)), (1, Poll::Ready(9)));
}

#[test]
fn a_value_is_taken_once_and_awaiting_after_that_does_not_hang() {
    let (mut resolver, mut outcome) = Outcome::channel(|| 0);
    assert!(outcome.try_take().is_none() && outcome.is_pending());
    resolver.resolve(1);
    assert_eq!([outcome.try_take(), outcome.try_take()], [Some(1), None]);
    assert_eq!(poll(&mut outcome, &Arc::default()), Poll::Ready(0));
}
