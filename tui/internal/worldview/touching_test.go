package worldview

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

func TestWhatTouchesInTheWorldTouchesOnTheScreen(t *testing.T) {
	const side = 48 // in pixels
	random := rand.New(rand.NewPCG(5, 6))
	for range 2000 {
		f := newFixture()
		f.World, f.panel = newWorld(), canvas.New(side, side/pixelsPerRow)
		// Round numbers put many edges just at the middle of a sample.
		orthoSize, step := float64(10*(2+random.IntN(60))), float64(1+random.IntN(20))
		f.Spawn(scene.Camera{OrthoSize: orthoSize})
		sprite := []scene.Sprite{{Size: size(step, step)}, {Size: size(step, step), Glyph: "##"}, glyph("--")}[random.IntN(3)]
		upwards, start := random.IntN(2) == 0 && sprite.Glyph != "--", float64(random.IntN(20)-20)
		for _, i := range random.Perm(12) {
			at := scene.At(start+float64(i)*step, 0)
			if upwards {
				at = scene.At(0, at.Position.X)
			}
			f.Spawn(at, sprite)
		}
		picture := f.draw(Marks{})

		// Each dot of the picture is cast on the line that the tiles follow.
		var line [side * dotsPerPixel]byte
		for y := range len(line) {
			for x := range len(line) {
				i := y/4*side + x/2
				c := &f.world.cells[i]
				taken := c.char != "" || c.pixels[y/2%2].depth != 0 || f.world.summaries[i].dots&canvas.Dot(x, y) != 0
				if taken && upwards {
					line[y] = '#'
				} else if taken {
					line[x] = '#'
				}
			}
		}
		if runs := bytes.FieldsFunc(line[:], func(r rune) bool { return r == 0 }); len(runs) != 1 {
			t.Fatalf("tiles %q of %v from %v, with orthoSize %v, are in %d parts:\n%s", sprite.Glyph, step, start, orthoSize, len(runs), picture)
		}
	}
}

func TestALedgeKeepsItsHolesAndWhatStandsInIt(t *testing.T) {
	f := newFixture()
	for _, x := range []float64{-6, -3, 0, 6} {
		f.Spawn(scene.At(x, 4), glyph("--"))
		f.Spawn(scene.At(x, 2), glyph("o"))
	}
	f.Spawn(scene.At(-3.5, 4), glyph("@"))
	f.Spawn(scene.At(-4, 0), glyph("=="))
	f.Spawn(scene.At(4, 0), glyph("=="))
	f.expect(t, Marks{}, " ---@-----   ---", "  o  o  o     o", "   ==      ==")
}

func TestAGlyphKeepsAFloorThatFillsHalfOfItsCell(t *testing.T) {
	f := newFixture()
	f.Spawn(scene.At(0, -0.5), scene.Sprite{Size: size(4, 1), Color: scene.RGB(0x405060)})
	f.Spawn(scene.At(0, 0.5), scene.Sprite{Glyph: "@", Color: scene.RGB(0xff664c)})
	f.expect(t, Marks{}, "", "", "      ▄▄@▄")
	if floor, behind := f.panel.At(7, 2).Style.FG, f.panel.At(8, 2).Style.BG; behind != floor {
		t.Errorf("the floor is %v, but %v behind the glyph", floor, behind)
	}
	if r, g, _ := f.panel.At(8, 2).Style.FG.Channels(); r-g < 100 {
		t.Errorf("the glyph is no longer red, but %v", f.panel.At(8, 2).Style.FG)
	}
}
