package worldview

import (
	"maps"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/stage"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

type sick struct{}

var red = scene.RGB(0xff0000)

// town draws a crowd of 60,000 in which one of every few is red, and has a table of its own.
// It returns the cells that show red.
func town(sprite scene.Sprite, every, redLayer int, redFirst bool) (reds map[int]bool, cells int) {
	world, random := newWorld(), rand.New(rand.NewPCG(1, 2))
	world.Spawn(scene.Camera{OrthoSize: 400})
	if redFirst {
		world.Spawn(scene.At(1e6, 0), sprite, sick{})
	} else {
		world.Spawn(scene.At(1e6, 0), sprite)
	}
	for i := 1; i <= 60_000; i++ {
		at, own := scene.At(random.Float64()*800-400, random.Float64()*800-400), sprite
		if i%every == 0 {
			own.Color, own.Layer = red, redLayer
			world.Spawn(at, own, sick{})
		} else {
			world.Spawn(at, own)
		}
	}
	var view View
	view.Draw(canvas.New(80, 40), theme.New(theme.Dark, 0), stage.Of(inspect.View(world)), Marks{})
	reds = map[int]bool{}
	for i, c := range view.world.cells {
		if c.sign.color == red {
			reds[i] = true
		}
	}
	return reds, len(view.world.cells)
}

func TestACrowdShowsItsColoursInProportionWhateverTheOrderOfTables(t *testing.T) {
	for _, sprite := range []scene.Sprite{{Size: size(1, 1)}, glyph("o")} {
		for _, every := range []int{2, 3, 16, 20} {
			reds, cells := town(sprite, every, 0, true)
			share, want := float64(len(reds))/float64(cells), 1/float64(every)
			if math.Abs(share-want) > want/5 {
				t.Errorf("glyph %q: %.3f of the cells are red, want %.3f", sprite.Glyph, share, want)
			}
			if others, _ := town(sprite, every, 0, false); !maps.Equal(reds, others) {
				t.Errorf("glyph %q: the order of tables changes the picture", sprite.Glyph)
			}
		}
	}
}

func TestAHigherLayerWinsInACrowd(t *testing.T) {
	if reds, cells := town(scene.Sprite{Size: size(1, 1)}, 2, 1, false); len(reds) < cells*99/100 {
		t.Errorf("%d of %d cells are red", len(reds), cells)
	}
}

func TestAGlyphCoversTheDotsOfItsLayer(t *testing.T) {
	f := newFixture()
	for i := range 41 {
		if i == 20 {
			f.Spawn(scene.At(-7.5, 4), glyph("@"))
		}
		f.Spawn(scene.At(-7.5, 4), scene.Sprite{Size: size(0.1, 0.1)})
	}
	f.expect(t, Marks{}, "@")
}
