package inspect

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// An Edit is a change made by hand, between two systems. It can be written down as JSON.
type Edit struct {
	Op    Op          `json:"op"`
	Path  Path        `json:"path,omitzero"`
	Value value.Value `json:"value,omitzero"`
	// System and Other are labels.
	System string `json:"system,omitempty"`
	Other  string `json:"other,omitempty"`
	// Target is the entity that a link leads to.
	Target ecs.Entity `json:"target,omitempty"`
}

// An Op says what an [Edit] does, and with which of its fields.
type Op string

// The edits.
const (
	// Set writes Value at Path. Setting Parent.entity changes the parent, and null removes it.
	Set Op = "set"
	// Spawn creates an entity. Value is null, or an object with a field for each component.
	Spawn Op = "spawn"
	// Insert gives Path's entity Path's component: Value laid over the defaults.
	Insert Op = "insert"
	// Remove takes Path's component from Path's entity.
	Remove Op = "remove"
	// Despawn ends Path's entity and its descendants.
	Despawn Op = "despawn"
	// Disable and Enable make System skip its turns, or take them again.
	Disable Op = "disable"
	Enable  Op = "enable"
	// MoveBefore and MoveAfter put System beside Other, from the next frame on.
	MoveBefore Op = "move-before"
	MoveAfter  Op = "move-after"
	// MaxFixedSteps sets the cap to Value, from the next frame on.
	MaxFixedSteps Op = "max-fixed-steps"
	// Relate links Path's entity to Target, by the relation that Path names.
	Relate Op = "relate"
	// Unrelate removes that link or, if Target is zero, the entity's links to every target.
	Unrelate Op = "unrelate"
	// SetState asks the state that Path names to take Value, after the next First.
	SetState Op = "state"
	// Trigger runs the observers of the event that Path names, with Value as its data, for
	// Path's entity if there is one. Bubble goes on to that entity's ancestors.
	Trigger Op = "trigger"
	Bubble  Op = "bubble"
)

// Apply makes an edit, and returns the entity that it concerned, if any. After an
// error, nothing has changed. An edit sets off observers as a system's change would.
func (a *App) Apply(edit Edit) (e ecs.Entity, err error) {
	if err := a.World().checkCopy(edit); err != nil {
		return 0, err
	}
	edit.Value = value.AsWritten(edit.Value) // A replay reads the edit from JSON, and must get the same value.
	a.core().ByHand(func() { e, err = a.apply(edit) })
	return e, err
}

// checkCopy refuses a value from a script if the edit would lose a part of it, such as a function.
func (w *World) checkCopy(edit Edit) error {
	var old value.Value
	switch edit.Op {
	case Set:
		old, _ = w.Read(edit.Path)
	case Insert:
		if t := w.core().Types().Named(storage.Component, edit.Path.Name); t != nil {
			old = t.Defaults()
		}
	case Spawn:
		for name, data := range edit.Value.All() {
			if err := w.checkCopy(Edit{Op: Insert, Path: Path{Name: name}, Value: data}); err != nil {
				return err
			}
		}
		return nil
	}
	if wrong := value.CheckCopy(old, edit.Value); wrong != nil {
		return wrong.Under(w.Spell(edit.Path))
	}
	return nil
}

func (a *App) apply(edit Edit) (ecs.Entity, error) {
	w, e := a.World(), edit.Path.Entity
	switch edit.Op {
	case Set:
		return e, w.set(edit.Path, edit.Value)
	case Spawn:
		return w.spawn(edit.Value)
	case Insert:
		return e, w.insert(edit.Path, edit.Value)
	case Remove:
		return e, w.remove(edit.Path)
	case Despawn:
		return e, w.core().Despawn(e)
	case Relate, Unrelate:
		return e, w.editLink(edit)
	case SetState:
		return 0, w.setState(edit.Path.Name, edit.Value)
	case Trigger, Bubble:
		return e, w.trigger(edit)
	case Disable, Enable, MoveBefore, MoveAfter:
		return 0, w.editSchedule(edit)
	case PressKey, ReleaseKey, MovePointer, SendEvent:
		return 0, a.applyInput(edit)
	case MaxFixedSteps:
		steps := int(edit.Value.Number())
		if steps < 1 || steps > 1000 || float64(steps) != edit.Value.Number() {
			return 0, fmt.Errorf("max fixed steps must be a whole number from 1 to 1000, not %s", edit.Value)
		}
		w.core().Clock().MaxSteps = steps
		return 0, nil
	}
	return 0, fmt.Errorf("there is no edit called %q", edit.Op)
}

func (w *World) set(path Path, to value.Value) error {
	column, row, err := w.locate(path)
	if err != nil {
		return err
	}
	t := column.Type
	if live := column.Live(row); live != nil {
		if wrong := live.Set(path.Fields, to); wrong != nil {
			return wrong.Under(t.Name)
		}
		column.Touch(row, w.core().Tick())
		return nil
	}
	whole, wrong := value.Replace(column.Value(row), path.Fields, to)
	if wrong != nil {
		return wrong.Under(t.Name)
	}
	// A copy is written first, so that the world stays unchanged if the value does not fit.
	cell := t.Make(1)
	if wrong := (value.Writer{}).Write(t.Shape, cell, whole); wrong != nil {
		return wrong.Under(t.Name)
	}
	switch {
	case t == w.core().ParentType() && (*ecs.Parent)(cell).Entity == 0:
		return w.core().RemoveParent(path.Entity)
	case t == w.core().ParentType():
		return w.core().SetParent(path.Entity, (*ecs.Parent)(cell).Entity)
	case t.Managed != "":
		return fmt.Errorf("%s cannot be set by hand: %s", t, t.Managed)
	}
	t.Move(column.At(row), cell)
	column.Touch(row, w.core().Tick())
	return nil
}

// A draft is a component that is ready to be inserted.
type draft struct{ *storage.Column }

func (w *World) draft(name string, data value.Value) (draft, error) {
	t := w.core().Types().Named(storage.Component, name)
	if t == nil {
		return draft{}, unknown("there is no component", name, w.KnownComponents())
	}
	if t.Managed != "" && t != w.core().ParentType() {
		return draft{}, fmt.Errorf("%s cannot be inserted by hand: %s", t, t.Managed)
	}
	d := draft{&storage.Column{Type: t}}
	if wrong := t.Build(d.Push(), data, value.Writer{}); wrong != nil {
		return draft{}, wrong
	}
	if t == w.core().ParentType() && !w.Valid(d.parent()) {
		return draft{}, fmt.Errorf("the parent must be an entity that is alive, not %s", d.parent())
	}
	return d, nil
}

func (d draft) parent() ecs.Entity { return (*ecs.Parent)(d.At(0)).Entity }

func (w *World) put(e ecs.Entity, d draft) error {
	if d.Type == w.core().ParentType() {
		return w.core().SetParent(e, d.parent())
	}
	return w.core().Write(e, d.Type, d.At(0), core.Inserting)
}

func (w *World) insert(path Path, data value.Value) error {
	d, err := w.draft(path.Name, data)
	if err != nil {
		return err
	}
	return w.put(path.Entity, d)
}

func (w *World) spawn(components value.Value) (ecs.Entity, error) {
	if kind := components.Kind(); kind != value.Null && kind != value.Object {
		return 0, fmt.Errorf("an entity is spawned from an object with a field for each component, not from %s", kind)
	}
	var drafts []draft
	for name, data := range components.All() {
		d, err := w.draft(name, data)
		if err != nil {
			return 0, err
		}
		drafts = append(drafts, d)
	}
	e, err := w.core().Spawn()
	if err != nil {
		return 0, err
	}
	w.core().InsertTogether(e, func() {
		for i := 0; i < len(drafts) && err == nil; i++ {
			err = w.put(e, drafts[i])
		}
	})
	return e, err
}

func (w *World) trigger(edit Edit) error {
	t := w.core().Types().Named(storage.Event, edit.Path.Name)
	if t == nil {
		return unknown("there is no event", edit.Path.Name, w.KnownEvents())
	}
	event := &storage.Column{Type: t}
	if wrong := t.Build(event.Push(), edit.Value, value.Writer{}); wrong != nil {
		return wrong
	}
	return w.core().Trigger(edit.Path.Entity, event, 0, edit.Op == Bubble)
}

func (w *World) remove(path Path) error {
	column, _, err := w.locate(path)
	switch {
	case path.Entity == 0:
		return errors.New("only a component can be removed. Name its entity")
	case err != nil:
		return err
	case column.Type == w.core().ParentType():
		return w.core().RemoveParent(path.Entity)
	}
	return w.core().Remove(path.Entity, column.Type)
}

func (w *World) editSchedule(edit Edit) error {
	s, err := w.System(edit.System)
	if err != nil {
		return err
	}
	if edit.Op == Disable && s.On.Kind == declare.OnSwitch {
		return fmt.Errorf("%s cannot be disabled: OnEnter would run without the state having changed. Disable the system that asks for the change", s.Label)
	}
	if edit.Op == Disable || edit.Op == Enable {
		w.core().SetDisabled(s.system, edit.Op == Disable)
		return nil
	}
	other, err := w.System(edit.Other)
	if err != nil {
		return err
	}
	return w.core().Move(s.system, edit.Op == MoveBefore, other.system)
}

// Describe says what an edit does, in the words of the console. w is the world
// before it.
func (w *World) Describe(edit Edit) string {
	entity := w.Spell(Path{Entity: edit.Path.Entity})
	data := ""
	if edit.Value.Kind() != value.Null {
		data = " " + edit.Value.String()
	}
	switch edit.Op {
	case Set:
		return fmt.Sprintf("set %s = %s", w.Spell(edit.Path), edit.Value)
	case Insert, Remove:
		return fmt.Sprintf("%s %s %s%s", edit.Op, entity, edit.Path.Name, data)
	case Despawn:
		return "despawn " + entity
	case PressKey, ReleaseKey:
		return fmt.Sprintf("%s %s", edit.Op, edit.Value.Text())
	case MovePointer:
		x, y := coordinates(edit.Value)
		return fmt.Sprintf("point %s %s", x, y)
	case SendEvent:
		return "send " + edit.Path.Name + data
	case Relate, Unrelate:
		return strings.TrimSpace(fmt.Sprintf("%s %s %s %s", edit.Op, entity, edit.Path.Name, w.spellEntity(edit.Target)))
	case SetState:
		return fmt.Sprintf("state %s %s", edit.Path.Name, edit.Value.Text())
	case Trigger, Bubble:
		return strings.TrimSpace(fmt.Sprintf("%s %s%s %s", edit.Op, edit.Path.Name, data, w.spellEntity(edit.Path.Entity)))
	case MoveBefore, MoveAfter:
		return fmt.Sprintf("move %s %s %s", edit.System, strings.TrimPrefix(string(edit.Op), "move-"), edit.Other)
	}
	return strings.TrimSpace(string(edit.Op)+" "+edit.System) + data
}

// spellEntity is Spell for an entity, and "" for none.
func (w *World) spellEntity(e ecs.Entity) string {
	if e == 0 {
		return ""
	}
	return w.Spell(Path{Entity: e})
}
