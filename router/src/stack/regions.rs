//! What regions are told: when the cursor enters and leaves them, and when a drag is dropped on them.

use smallvec::SmallVec;

use super::entry::Call;
use super::handlers::Stack;
use crate::devices::Aim;
use crate::{Dropped, Hit, Layer};

impl<A: 'static> Stack<A> {
    pub(crate) fn refresh_hover(&mut self, call: &mut Call<A>) {
        let aim = call.scene.devices.cursor.aim();
        let (mut is_covered, mut entered) = (matches!(aim, Aim::Only(None)), SmallVec::<[usize; 4]>::new());
        self.is_pointer_over_ui = false;
        for (place, entry) in self.entries.iter_mut().enumerate().rev() {
            let listens = entry.link.listens_to(call.scene.origin);
            let hit = if listens && !is_covered { entry.hit(aim, call.app) } else { Hit::Outside };
            let (inside, blocks) = (matches!(hit, Hit::Inside | Hit::SeeThrough), listens && entry.link.info.blocking);
            is_covered |= blocks || hit == Hit::Inside;
            self.is_pointer_over_ui |= (inside || blocks) && entry.link.info.layer != Layer::Game;
            match (std::mem::replace(&mut entry.is_hovered, inside), inside) {
                (true, false) if entry.link.is_live() => entry.tell(call, |handler, cx| handler.hover(false, cx)),
                (false, true) => entered.push(place),
                _ => {}
            }
        }
        // Every leave comes before any enter, so that handlers can share one "hovered" field in the application.
        for place in entered {
            if self.entries[place].link.is_live() {
                self.entries[place].tell(call, |handler, cx| handler.hover(true, cx));
            }
        }
    }

    pub(crate) fn drop_on_regions(&mut self, dropped: Dropped, aim: Aim, call: &mut Call<A>) {
        for entry in self.entries.iter_mut().rev() {
            // What is dragged usually follows the pointer, and must not cover its target.
            if !entry.link.listens_to(call.scene.origin) || Some(entry.link.info.id) == dropped.owner {
                continue;
            }
            let hit = entry.hit(aim, call.app);
            if matches!(hit, Hit::Inside | Hit::SeeThrough) {
                entry.tell(call, |handler, cx| handler.dropped_on(dropped, cx));
            }
            if hit == Hit::Inside || entry.link.info.blocking {
                break;
            }
        }
    }
}
