package inspect

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// HasAskedForKey reports whether a system has asked [ecs.Input] about a key. A snapshot does not know.
func (w *World) HasAskedForKey(key ecs.Key) bool { return w.core().HasAskedForKey(string(key)) }

// NoteEveryKeyAsked says that the running system takes a list of keys, in which it may look for any.
func (h *Host) NoteEveryKeyAsked() { h.core().NoteEveryKeyAsked() }

// NoteKeyBound says that an input map has a use for a key.
func (h *Host) NoteKeyBound(key ecs.Key) { h.core().NoteKeyBound(string(key)) }

// RecentKeys returns, sorted, every key that [ecs.Input] may report as down, pressed or released.
func (h *Host) RecentKeys() (keys []ecs.Key) {
	for _, code := range h.core().RecentKeys() {
		keys = append(keys, ecs.Key(code))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
