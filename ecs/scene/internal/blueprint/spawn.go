package blueprint

import (
	"fmt"
	"unsafe"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/entity"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// batch is how many entities of a scene are queued before the queue is applied.
const batch = 1024

// Load spawns the entities of a scene. No system may be running.
func (b *Blueprint) Load() error {
	if err := b.admit(); err != nil {
		return err
	}
	// A scene is spawned only once. Dropping these now frees their memory for the world.
	for i := range b.doc.Entities {
		b.doc.Entities[i].Components = nil
	}
	b.keepEditorFields(b.spawn(nil, b.keepIDs()))
	return nil
}

// keepEditorFields gives the world the document's fields for editors, so that a save can write them back.
func (b *Blueprint) keepEditorFields(spawned []entity.Entity) {
	backdrop, byEntity := b.world.Backdrop(), map[entity.Entity]value.Value{}
	for e, fields := range backdrop.EntityFields {
		if b.world.Valid(e) {
			byEntity[e] = fields
		}
	}
	for i, e := range spawned {
		if fields := b.doc.Entities[i].Editor; fields.Len() > 0 {
			byEntity[e] = fields
		}
	}
	backdrop.EntityFields = byEntity
	if b.doc.Editor.Len() > 0 {
		backdrop.SceneFields = value.Merge(backdrop.SceneFields, b.doc.Editor)
	}
}

// Instantiate spawns the entities of a prefab, and returns them in the document's
// order. In a system, they get their parents when it returns.
func (b *Blueprint) Instantiate(patches []Patch) ([]entity.Entity, error) {
	if err := b.admit(); err != nil {
		return nil, err
	}
	return b.spawn(patches, 0), nil
}

// Silence drops the notices, for a file whose notices have been given before.
func (b *Blueprint) Silence() { b.notices.told = true }

// admit makes the last check. The first time that it passes, it defines the
// components that the world lacks and gives the notices.
func (b *Blueprint) admit() error {
	if err := b.world.App().Commands().Room(len(b.parts)); err != nil {
		return fmt.Errorf("%s: %w", b.doc.Top.File(), err)
	}
	if b.undefined != nil {
		for _, standIn := range b.undefined.All {
			b.stocks[standIn].defined = definePlain(b.world.Types(), standIn.Name)
		}
		b.undefined = nil
		b.notices.tell(b.world.App())
	}
	return nil
}

func (b *Blueprint) spawn(patches []Patch, kept uint32) []entity.Entity {
	app := b.world.App()
	commands := app.Commands()
	// A large scene is applied in batches, unless an observer would see it half made.
	applyAfter := func(i int) {
		if i%batch == batch-1 && app.Running() == nil && !app.HasObservers() {
			commands.Apply()
		}
	}
	spawned := make([]entity.Entity, len(b.parts))
	for i, parts := range b.parts {
		target := commands.Spawn()
		for j := range parts {
			p := &parts[j]
			cell := commands.Insert(target, p.stock.defined)
			p.stock.Type.Copy(cell, p.cell)
			p.patch(cell, patches)
		}
		spawned[i] = commands.ID(target)
		applyAfter(i)
	}
	// Only now are all the ids known that components may refer to.
	b.writeReferences(&linker{doc: b.doc, spawned: spawned, kept: kept}, patches)
	for i, link := range b.doc.Links {
		commands.SetParent(core.Existing(spawned[link.Child]), spawned[link.Parent])
		applyAfter(i)
	}
	for i, r := range b.relations {
		commands.Relate(core.Existing(spawned[r.source]), b.relationNamed(r.name), spawned[r.target])
		applyAfter(i)
	}
	// Outside a system nobody else would apply the queue.
	if app.Running() == nil {
		commands.Apply()
	}
	return spawned
}

// writeReferences builds the parts that refer to entities again, with their ids.
func (b *Blueprint) writeReferences(links *linker, patches []Patch) {
	for i, parts := range b.parts {
		for j := range parts {
			p := &parts[j]
			if p.linked == nil {
				continue
			}
			// A spawn hook may have taken the entity away already.
			if column, row := b.world.Find(links.spawned[i], p.stock.defined); column != nil {
				_ = b.build(column.At(row), p.stock.Type, p.linked, links, nil) // This cannot fail: Compile has built the same data.
				p.patch(column.At(row), patches)
			}
		}
	}
}

// patch applies those of the patches that are for p. Patch has tried them.
func (p *part) patch(cell unsafe.Pointer, patches []Patch) {
	for _, patch := range patches {
		if patch.part == p {
			_ = value.Writer{}.Write(p.stock.Type.Shape, cell, patch.data)
		}
	}
}
