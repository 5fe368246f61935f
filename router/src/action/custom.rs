//! The application's own modifiers and triggers.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

/// Declares `$running`: any `$rule` in a box that can be cloned with its state and sent to another thread, as an
/// evaluator must be.
macro_rules! cloneable_box {
    ($running:ident of $rule:ident) => {
        pub(crate) trait Cloneable: $rule + Send + Sync {
            fn boxed_clone(&self) -> $running;
        }

        pub(crate) type $running = Box<dyn Cloneable>;

        impl<R: $rule + Clone + Send + Sync> Cloneable for R {
            fn boxed_clone(&self) -> $running {
                Box::new(self.clone())
            }
        }

        impl Clone for $running {
            fn clone(&self) -> Self {
                (**self).boxed_clone()
            }
        }
    };
}
pub(super) use cloneable_box;

/// The application's own rule, which is cloned for each binding, action and player that uses it.
///
/// See [`Modifier::custom`](super::Modifier::custom) and [`Trigger::custom`](super::Trigger::custom). It cannot be
/// written to a file, and equals only its own clones.
pub struct Custom<R: ?Sized>(Arc<dyn Any + Send + Sync>, PhantomData<fn() -> Box<R>>);

impl<R: ?Sized> Custom<R> {
    pub(super) fn new<Running: Any + Send + Sync>(rule: Running) -> Self {
        Custom(Arc::new(rule), PhantomData)
    }

    /// The rule in its running form, whose type is not public.
    pub(super) fn rule<Running: Any>(&self) -> &Running {
        self.0.downcast_ref().expect("it is read as the type that it was made from")
    }
}

impl<R: ?Sized> Clone for Custom<R> {
    fn clone(&self) -> Self {
        Custom(Arc::clone(&self.0), PhantomData)
    }
}

impl<R: ?Sized> PartialEq for Custom<R> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<R: ?Sized> fmt::Debug for Custom<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Custom")
    }
}
