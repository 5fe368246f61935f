use proptest::collection::vec;
use proptest::prelude::*;

use super::super::backlog::{Backlog, MAX_WAITING};
use super::*;
use crate::Code;

fn any_message() -> impl Strategy<Value = Message> {
    let ids =
        prop_oneof![WM_INPUT..=WM_SYSCOMMAND, WM_MOUSEMOVE..=WM_CAPTURECHANGED, Just(WM_DPICHANGED), 0..0x400_u32];
    let parts = (ids, prop_oneof![0..256_usize, any::<usize>()], any::<isize>());
    parts.prop_map(|(id, wparam, lparam)| Message { window: WINDOW, id, wparam, lparam })
}

proptest! {
    #[test]
    fn any_messages_make_events_in_range_and_no_press_that_a_menu_leaves_open(
        messages in vec(any_message(), 0..200),
        text in vec(any::<u16>(), 0..6),
        attributes in vec(0..5_u8, 0..8),
        caret in any::<Option<usize>>(),
    ) {
        let mut host = Host::default();
        host.windows.committed = text.clone();
        host.windows.composition = Composition { text, attributes, caret };
        prop_assert!(host.events(&messages).iter().all(Event::is_in_range));
        host.send(&[notice(WM_ENTERMENULOOP)]);
        prop_assert_eq!(host.router.presses().count(), 0);
    }
}

fn after_flood(event: &Event) -> Vec<Event> {
    let mut backlog = Backlog::default();
    backlog.push(0, Event::key_up(Code::KeyW));
    for _ in 0..MAX_WAITING {
        backlog.push(0, event.clone());
        backlog.trim(true);
    }
    std::iter::from_fn(|| backlog.pop()).map(|(_, event)| event).collect()
}

#[test]
fn a_full_backlog_drops_motion_first_and_never_leaves_a_press_open() {
    assert_eq!(after_flood(&Event::raw_motion((1.0, 0.0))), [Event::key_up(Code::KeyW)]);
    assert_eq!(after_flood(&Event::text("a")), [Event::focus(false), Event::focus(true)]);
}
