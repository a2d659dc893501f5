package session

import "context"

// Context returns one that ends with the session, for work that goes on beside it.
func (s *Session) Context() context.Context { return s.ctx }
