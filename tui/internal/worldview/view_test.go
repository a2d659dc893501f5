package worldview

import (
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/stage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// A fixture is a panel of 16×5 cells in which a pixel is one world unit. It lies
// at 3, 2 on the screen.
type fixture struct {
	View
	*ecs.World
	panel canvas.Canvas
	theme *theme.Theme
}

func newWorld() *ecs.World {
	app := ecs.NewApp(ecs.Config{})
	scene.Install(app, nil)
	return app.World()
}

func newFixture() *fixture {
	f := &fixture{World: newWorld(), panel: canvas.New(30, 10).Sub(3, 2, 16, 5), theme: theme.New(theme.Dark, 0)}
	f.Spawn(scene.Camera{OrthoSize: 5})
	return f
}

func (f *fixture) stage() stage.Stage { return stage.Of(inspect.View(f.World)) }

func (f *fixture) draw(marks Marks) string {
	f.Draw(f.panel, f.theme, f.stage(), marks)
	return f.panel.String()
}

// expect ignores blank rows at the bottom.
func (f *fixture) expect(t *testing.T, marks Marks, rows ...string) {
	t.Helper()
	got, want := strings.TrimRight(f.draw(marks), "\n"), strings.Join(rows, "\n")
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func glyph(glyph string) scene.Sprite       { return scene.Sprite{Glyph: glyph} }
func size(w, h float64) scene.Vec2          { return scene.Vec2{X: w, Y: h} }
func is(e ecs.Entity) func(ecs.Entity) bool { return func(other ecs.Entity) bool { return other == e } }

func TestGlyphsAreCentredAndLayered(t *testing.T) {
	f := newFixture()
	f.Spawn(scene.At(0, 0), scene.Sprite{Glyph: "/^\\\n| |\n\\_/", Layer: 1})
	f.Spawn(scene.At(0, 0), glyph("<==o==>"))
	f.Spawn(scene.At(-7, 4), glyph("日"))
	f.Spawn(scene.At(5, 4), scene.Sprite{Glyph: "x", Hidden: true})
	f.expect(t, Marks{}, "日", `       /^\`, "     <=|o|=>", `       \_/`)
}

func TestAChildMovesBeforePropagation(t *testing.T) {
	f := newFixture()
	f.SetParent(f.Spawn(scene.At(2, 0), glyph("c")), f.Spawn(scene.At(-8, 4), glyph("P")))
	f.expect(t, Marks{}, "P c")
}

func TestAreas(t *testing.T) {
	f := newFixture()
	f.Spawn(scene.At(-8, 5), scene.Sprite{Size: size(3, 3), Pivot: scene.Vec2{X: 0.01, Y: 1}})
	f.Spawn(scene.At(3, 1), scene.Sprite{Size: size(8, 8), Texture: "circle"})
	f.Spawn(scene.At(3, 0), glyph("@"))
	f.expect(t, Marks{}, "███     ▄████▄", "▀▀▀    ████████", "       ████@███", "        ▀████▀")
	if style := f.panel.At(11, 2).Style; style.BG != canvas.Hex(0xffffff) || style.FG.Brightness() > 0.5 {
		t.Errorf("a white glyph on a white area has the style %+v", style)
	}
}

func TestTurnedAreasMatchATestOfEveryPixel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		f := newFixture()
		at, angle := scene.At(random.Float64()*20-10, random.Float64()*12-6), random.Float64()*7
		at.Rotation = scene.RotationZ(angle)
		extent := size(1+random.Float64()*12, 1+random.Float64()*12)
		f.Spawn(at, scene.Sprite{Size: extent})
		f.draw(Marks{})
		for i := range 16 * 10 {
			x, y := i%16, i/16
			local := scene.RotationZ(-angle).Rotate(scene.Vec3{X: float64(x) - 7.5, Y: 4.5 - float64(y)}.Sub(at.Position))
			want := math.Abs(local.X) < extent.X/2 && math.Abs(local.Y) < extent.Y/2
			if got := f.world.cells[y/2*16+x].pixels[y%2].depth != 0; got != want {
				t.Fatalf("%v at %v: pixel %d, %d is %v", extent, at, x, y, got)
			}
		}
	}
}

func TestSpecksAndLinesAreDots(t *testing.T) {
	f := newFixture()
	f.Spawn(scene.At(-7.9, 4.9), scene.Sprite{Size: size(0.1, 0.1)})
	f.Spawn(scene.At(-7.1, 3.1), scene.Sprite{Size: size(0.1, 0.1)})
	f.Spawn(scene.At(0, 4.2), scene.Sprite{Size: size(4, 0.1)})
	f.expect(t, Marks{}, "⢁     ⠒⠒⠒⠒")
}

func TestATextureIsNotFilled(t *testing.T) {
	f := newFixture()
	f.Spawn(scene.At(0, 0), scene.Sprite{Size: size(11.5, 9.5), Texture: "sky"})
	f.Spawn(scene.At(0, 0), scene.Sprite{Size: size(2, 2), Texture: "ship"})
	screen := f.draw(Marks{})
	if strings.ContainsAny(screen, "█▀▄") || !strings.Contains(screen, "⠉⠉⠉") || !strings.ContainsAny(screen, strings.Join(tokens, "")) {
		t.Errorf("got\n%s", screen)
	}
}

func TestCaptions(t *testing.T) {
	f := newFixture()
	f.Spawn(scene.At(-7, 4), scene.ProgressBar{Value: 0.65})
	f.Spawn(scene.At(7, 0), scene.Text{Content: "score\x1b"})
	f.Spawn(scene.At(-5, -4), scene.Sprite{Glyph: "▲", Size: size(4, 4)}, scene.ProgressBar{Value: 7})
	f.expect(t, Marks{}, "██████▓░░░", "", `       score\x1b`, " ████", "   ▲")
}

func TestBareTransformsShowOnlyWhenNothingElseDoes(t *testing.T) {
	f := newFixture()
	f.Spawn(scene.At(-8, 4))
	f.expect(t, Marks{}, "•")
	f.Spawn(scene.At(-7, 4), glyph("a"))
	f.expect(t, Marks{}, " a")
}

func TestAlphaDims(t *testing.T) {
	f := newFixture()
	f.Spawn(scene.At(-8, 4), glyph("a"))
	f.Spawn(scene.At(-7, 4), scene.Sprite{Glyph: "b", Color: scene.Color{R: 1, G: 1, B: 1, A: 0.3}})
	f.draw(Marks{})
	if full, dim := f.panel.At(0, 0).Style.FG.Brightness(), f.panel.At(1, 0).Style.FG.Brightness(); dim > full*0.6 || dim < 0.2 {
		t.Errorf("brightness %v and %v", full, dim)
	}
}

func TestMarksShowWithoutColour(t *testing.T) {
	f, other := newFixture(), newFixture()
	f.theme = theme.New(theme.Mono, 0)
	a, b, c := f.Spawn(scene.At(-7, 4), glyph("a")), f.Spawn(scene.At(-3, 4), glyph("b")), f.Spawn(scene.At(1, 4), glyph("c"))
	other.Spawn(scene.At(5, 4), glyph("g"))
	f.expect(t, Marks{Selected: a, Lit: is(b), Touched: is(c), Ghosts: other.stage()}, "[a] (b)  c*  g")
	if lit, unlit, ghost := f.panel.At(5, 0).Style, f.panel.At(1, 0).Style, f.panel.At(13, 0).Style; lit != (canvas.Style{}) ||
		unlit != (canvas.Style{Attrs: canvas.Dim}) || ghost != unlit {
		t.Errorf("lit %v, unlit %v, ghost %v", lit, unlit, ghost)
	}
}

func TestTheSelectionCanAlwaysBeFound(t *testing.T) {
	f := newFixture()
	block := f.Spawn(scene.At(-5, 3), scene.Sprite{Size: size(2, 4)})
	f.expect(t, Marks{Selected: block}, " ┌██┐", " └██┘")
	f.expect(t, Marks{Selected: f.Spawn(scene.At(0, 4))}, "  ██   [+]", "  ██")
	f.expect(t, Marks{Selected: f.Spawn(scene.At(1e300, 4))}, "  ██           →", "  ██")
}

func TestPick(t *testing.T) {
	f := newFixture()
	floor := f.Spawn(scene.At(-4, 0), scene.Sprite{Size: size(8, 10), Layer: -1})
	ball := f.Spawn(scene.At(-7, 4), glyph("o"))
	f.draw(Marks{})
	for _, test := range []struct {
		x, y int
		want ecs.Entity
	}{{4, 2, ball}, {5, 3, ball}, {8, 5, floor}, {17, 5, 0}, {2, 2, 0}} {
		if got := f.Pick(test.x, test.y); got != test.want {
			t.Errorf("at %d, %d: got %v, want %v", test.x, test.y, got, test.want)
		}
	}
	if f.Next(0) != floor || f.Next(floor) != ball || f.Next(ball) != floor {
		t.Error("Next does not go round")
	}
}

func TestZoomPanAndFollow(t *testing.T) {
	f := newFixture()
	e := f.Spawn(scene.At(-5.5, 4), glyph("e"))
	f.expect(t, Marks{}, "  e")
	f.ZoomAt(6, 5, 2)
	f.expect(t, Marks{}, "  e")
	f.Pan(-2, -1)
	f.expect(t, Marks{}, "", "    e")
	if cell := cellAt(f.lens.project(f.ToWorld(7, 3))).Add(f.area.Min); cell != image.Pt(7, 3) || f.Magnification() != 8 {
		t.Errorf("7, 3 comes back as %v at %v×", cell, f.Magnification())
	}
	f.Follow(e)
	f.expect(t, Marks{}, "", "", "        e")
	f.Reset()
	f.expect(t, Marks{}, "  e")
}

func TestTheCameraKeepsItsWidthInView(t *testing.T) {
	f := newFixture()
	f.World = newWorld()
	f.Spawn(scene.At(100, 0), scene.Camera{OrthoSize: 10, AspectRatio: 4})
	f.Spawn(scene.At(61, 0), glyph("l"))
	f.Spawn(scene.At(139, 0), glyph("r"))
	f.expect(t, Marks{}, "", "", "l              r")
}

func TestAnyNumbersAndAnySizeAreHarmless(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	numbers := []float64{0, 1, 1, 1, -3, 7, 1e-300, 1e12, -1e300, math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN()}
	n := func() float64 { return numbers[random.IntN(len(numbers))] }
	words := []string{"", "", "", "circle", "--", "日本\n\x1b[2J\t\u0301", "\n"}
	word := func() string { return words[random.IntN(len(words))] }
	for range 1000 {
		f := newFixture()
		f.World, f.panel = newWorld(), canvas.New(random.IntN(12), random.IntN(5))
		var e ecs.Entity
		for range 8 {
			at := scene.Transform{Position: scene.Vec3{X: n(), Y: n(), Z: n()}, Rotation: scene.Quat{Z: n(), W: n()}, Scale: scene.Vec3{X: n(), Y: n()}}
			sprite := scene.Sprite{
				Size: size(n(), n()), Pivot: size(n(), n()), Color: scene.Color{R: n(), A: n()}, Layer: int(random.Uint64()), Glyph: word(), Texture: word(),
			}
			extras := []any{scene.Velocity{}, scene.Text{Content: word()}, scene.ProgressBar{Value: n()}, scene.Camera{OrthoSize: n(), AspectRatio: n()}}
			e = f.Spawn(at, sprite, extras[random.IntN(len(extras))])
		}
		for _, move := range []func(){func() {}, func() { f.ZoomAt(random.IntN(200)-100, 1, 1) }, func() { f.Follow(e) }, func() { f.Pan(3, 3) }} {
			move()
			screen := f.draw(Marks{Selected: e, Lit: is(e), Touched: is(e), Ghosts: f.stage()})
			f.Pick(1, 1)
			if x, y := f.ToWorld(1, 1); !text.Finite(x) || !text.Finite(y) {
				t.Fatalf("the pointer is at %v, %v", x, y)
			}
			if strings.ContainsFunc(strings.ReplaceAll(screen, "\n", ""), unicode.IsControl) {
				t.Fatalf("shows %q", screen)
			}
		}
	}
}

func TestASteadyDrawAllocatesNothingForEachEntity(t *testing.T) {
	f := newFixture()
	for i := range 1000 {
		f.Spawn(scene.At(float64(i%16-8), 0), scene.Sprite{Glyph: []string{"", "a", "b"}[i%3], Size: size(float64(i%4)+0.1, 0.5)})
	}
	stage := f.stage()
	if allocs := testing.AllocsPerRun(5, func() { f.Draw(f.panel, f.theme, stage, Marks{}) }); allocs > 20 {
		t.Errorf("%v allocations", allocs)
	}
}

func TestAGizmoOfAnySizeIsDrawnSafely(t *testing.T) {
	numbers := []float64{0, 100, -1e300, 1e300, math.Inf(1), math.NaN()}
	var gizmos []trace.Gizmo
	for _, shape := range []trace.GizmoShape{trace.GizmoLine, trace.GizmoArrow, trace.GizmoCircle, trace.GizmoRect, trace.GizmoText} {
		for _, a := range numbers {
			for _, b := range numbers {
				gizmos = append(gizmos, trace.Gizmo{Shape: shape, X: a, Y: b, X2: b, Y2: -a, Radius: b, Text: "宽\x1b[2J"})
			}
		}
	}
	c, view := canvas.New(40, 12), View{}
	view.Draw(c, theme.New(theme.Dark, 0), stage.Of(inspect.View(ecs.NewApp(ecs.Config{}).World())), Marks{Gizmos: gizmos})
	if picture := c.String(); strings.Contains(picture, "\x1b") || !strings.Contains(picture, `\x1b[2J`) {
		t.Errorf("the picture is:\n%q", picture)
	}
}
