package inspect

import "slices"

// Sets names the sets of systems, in running order.
func (w *World) Sets() (names []string) {
	for _, s := range w.core().Order().Systems {
		if s.Set != "" && !slices.Contains(names, s.Set) {
			names = append(names, s.Set)
		}
	}
	return names
}

// Members returns the systems of a set, in running order.
func (w *World) Members(set string) []System {
	return slices.DeleteFunc(w.Systems(), func(s System) bool { return s.Set != set })
}
