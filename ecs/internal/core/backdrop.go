package core

import "github.com/ecs-sandbox/ecs-sandbox/ecs/value"

// A Backdrop holds the data in a sim's files that is only for editors and screens. No system can
// read it, and it is not part of the state. As components it would split tables, and so reorder queries.
// Snapshots share its values, so replace them and never change them.
type Backdrop struct {
	// ViewWidth and ViewHeight are a project's designResolution, or zero.
	ViewWidth, ViewHeight float64
	// SceneFields holds an editor's fields at the top of the loaded scenes, and EntityFields those of each entity.
	SceneFields  value.Value
	EntityFields map[Entity]value.Value
}

// Backdrop returns the world's backdrop, to read or to fill in.
func (w *World) Backdrop() *Backdrop { return &w.builtin.backdrop }
