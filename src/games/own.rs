//! Data of a type that only one game knows, kept in a shared place.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

pub(crate) trait OwnData: Any + Debug + Send + Sync {}

impl<T: Any + Debug + Send + Sync> OwnData for T {}

#[derive(Debug, Clone, Default)]
pub(crate) struct Own(Option<Arc<dyn OwnData>>);

impl Own {
    pub(crate) fn of(data: impl OwnData) -> Self {
        Self(Some(Arc::new(data)))
    }

    /// `None` if it is empty, or another game's.
    pub(crate) fn get<T: OwnData>(&self) -> Option<&T> {
        let data: &dyn Any = self.0.as_deref()?;
        data.downcast_ref()
    }
}
