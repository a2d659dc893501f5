package inspect

import "github.com/ecs-sandbox/ecs-sandbox/ecs"

// HasAskedForKey reports whether a system has asked [ecs.Input] about a key. A snapshot does not know.
func (w *World) HasAskedForKey(key ecs.Key) bool { return w.core().HasAskedForKey(string(key)) }

// NoteEveryKeyAsked says that the running system takes a list of keys, in which it may look for any.
func (h *Host) NoteEveryKeyAsked() { h.core().NoteEveryKeyAsked() }
