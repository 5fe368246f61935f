//! What regions are told: when the cursor enters and leaves them, and when a drag is dropped on them.

use super::deliver::Aim;
use super::presses::Slot;
use super::{ANY, InputRouter, Owner, Route};
use crate::handler::Notice;
use crate::{Dropped, Event, Hit, Layer, Vec2};

#[derive(Default)]
pub(super) struct Hover {
    /// False once it is known that no handler has a region or blocks, which spares every move the walk.
    pub(super) may_change: bool,
    pub(super) over_ui: bool,
}

impl<A: 'static> InputRouter<A> {
    /// Whether the cursor is in the region of an editor or UI handler, or one of them is blocking, as of the last
    /// mouse event, frame or step.
    pub fn pointer_over_ui(&self) -> bool {
        self.hover.over_ui
    }

    #[inline(always)]
    pub(super) fn refresh_hover(&mut self, app: &mut A) {
        if self.hover.may_change {
            self.find_hovered(app);
        }
    }

    #[inline(never)]
    fn find_hovered(&mut self, app: &mut A) {
        let (aim, origin) = (self.aim_of_cursor(), self.site.cursor.origin);
        let current = std::mem::replace(&mut self.site.origin, origin);
        let (mut covered, mut hover) = (false, Hover::default());
        let mut entered = smallvec::SmallVec::<[usize; 4]>::new();
        for (depth, entry) in self.stack.iter_mut().enumerate().rev() {
            let listens = entry.listens_to(origin);
            let hit = if listens && !covered { entry.hit(aim, app) } else { Hit::Outside };
            let (inside, blocks) = (matches!(hit, Hit::Inside | Hit::SeeThrough), listens && entry.blocking);
            covered |= blocks || hit == Hit::Inside;
            hover.over_ui |= (inside || blocks) && entry.link.info.layer != Layer::Game;
            hover.may_change |= entry.blocking || !entry.regionless;
            match (std::mem::replace(&mut entry.hovered, inside), inside) {
                (true, false) if entry.link.is_live() => entry.handler.notice(Notice::Hover(false), app, &self.site),
                (false, true) => entered.push(depth),
                _ => {}
            }
        }
        // Every leave comes before any enter, so that handlers can share one "hovered" field in the application.
        for depth in entered {
            let entry = &mut self.stack[depth];
            if entry.link.is_live() {
                entry.handler.notice(Notice::Hover(true), app, &self.site);
            }
        }
        self.hover = hover;
        self.site.origin = current;
    }

    /// Ends a mouse button's or finger's press. If it was a drag and its owner got the up, that is a drop.
    pub(super) fn end_drag(&mut self, slot: Slot, position: Vec2, aim: Aim, event: &Event, app: &mut A) -> Route {
        let press = self.presses[slot];
        let route = self.end::<ANY>(slot, press.control, event, app);
        let owner = route.handler();
        let reached_owner = route != Route::Orphaned && press.owner == owner.map_or(Owner::Game, Owner::Handler);
        if !reached_owner || position.distance(press.landing) < self.settings().drop_distance {
            return route;
        }
        let dropped = Dropped { control: press.control, from: press.landing, position, owner };
        for entry in self.stack.iter_mut().rev() {
            // What is dragged usually follows the pointer, and must not cover its target.
            if !entry.listens_to(self.site.origin) || Some(entry.link.info.id) == owner {
                continue;
            }
            let hit = entry.hit(aim, app);
            if matches!(hit, Hit::Inside | Hit::SeeThrough) {
                entry.handler.notice(Notice::DroppedOn(dropped), app, &self.site);
            }
            if hit == Hit::Inside || entry.blocking {
                break;
            }
        }
        route
    }
}
