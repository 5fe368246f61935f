//! Backends, each behind its own feature. A backend only translates: ownership, edges and dead zones are the core's.
