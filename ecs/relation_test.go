package ecs_test

import (
	"fmt"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

type Follows struct{}

func (Follows) Relation() ecs.Relation { return ecs.Relation{Acyclic: true} }

func TestLinksMakeNoTables(t *testing.T) {
	r := newRig(t)
	r.AddStartupSystem(func(c ecs.Commands) {
		for range 1000 {
			c.Spawn().Insert(Tower{}).Relate(Targets{}, c.Spawn().Insert(Tower{}).ID())
		}
	})
	r.frames(1)
	same(t, len(r.view().Tables()), 1)
	same(t, len(r.view().Links("Targets")), 1000)
}

func TestLinksAreReadDiffedAndEditedByName(t *testing.T) {
	r := newRig(t)
	ecs.Register[Follows](r.App)
	r.frames(1)
	w, app := r.World(), inspect.Drive(r.App)
	a, b, c := w.Spawn(ecs.Name{Value: "A"}), w.Spawn(ecs.Name{Value: "B"}), w.Spawn()
	link := func(op inspect.Op, source, target ecs.Entity) inspect.Edit {
		return inspect.Edit{Op: op, Path: inspect.Path{Entity: source, Name: "follows"}, Target: target}
	}
	changes := func(edits ...inspect.Edit) (lines []string) {
		before := r.view().Snapshot(nil)
		for _, edit := range edits {
			_, err := app.Apply(edit)
			same(t, err, nil)
		}
		same(t, before.Hash() == r.view().Hash(), false)
		for change := range inspect.Diff(before, r.view().Snapshot(before)) {
			lines = append(lines, fmt.Sprint(r.view().Spell(change.Path), " ", change.Old, " ", change.New))
		}
		return lines
	}
	same(t, changes(link(inspect.Relate, b, c), link(inspect.Relate, a, c), link(inspect.Relate, a, b)),
		[]string{"A.Follows [] [3v1, 2v1]", "B.Follows [] [3v1]"})
	same(t, r.view().Links("Follows"), []inspect.Link{{Source: b, Target: c}, {Source: a, Target: c}, {Source: a, Target: b}})
	same(t, r.view().Describe(link(inspect.Relate, a, b)), "relate A follows B")
	second, _ := r.view().Read(inspect.Path{Entity: a, Name: "Follows", Fields: []string{"1"}})
	same(t, second.Entity(), b)

	_, err := app.Apply(link(inspect.Relate, c, a))
	mentions(t, err, "entity 3v1 cannot be linked to A 1v1", "cycle")
	_, err = app.Apply(inspect.Edit{Op: inspect.Set, Path: inspect.Path{Entity: a, Name: "Follows"}})
	mentions(t, err, "relate and unrelate")

	same(t, changes(inspect.Edit{Op: inspect.Despawn, Path: inspect.Path{Entity: c}}),
		[]string{"A.Follows [3v1, 2v1] [2v1]", "B.Follows [3v1] []", `entity("3v1") null null`})
	same(t, changes(link(inspect.Unrelate, a, 0)), []string{"A.Follows [2v1] []"})
}

type Weighted struct{ Weight int }

func (Weighted) Relation() ecs.Relation { return ecs.Relation{} }

type Orphan struct{}

func (Orphan) Requires() []any { return []any{ecs.Parent{}} }

func TestMisusedRelationsAndRequirementsTeach(t *testing.T) {
	type recent struct {
		ecs.Query1[Tower]
		_ ecs.Added[Targets]
	}
	for want, system := range map[string]any{
		"read it with ecs.Relations[Targets]": func(ecs.Query1[Targets]) {},
		"Link with Relate":                    func(c ecs.Commands) { c.Spawn().Insert(Targets{}) },
		"only filter by it":                   func(recent) {},
		"method Relation()":                   func(c ecs.Commands) { c.Spawn().Relate(Tower{}, 0) },
		"holds no data":                       func(ecs.Relations[Weighted]) {},
		"Orphan cannot require Parent":        func(ecs.Query1[Orphan]) {},
		"write OptionalMut[T]":                func(ecs.Query1[ecs.Optional[ecs.Mut[Health]]]) {},
	} {
		r := newRig(t)
		r.AddSystem(system)
		mentions(t, r.Update(step), want)
	}
}
