package theme

import (
	"math"
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

// contrast is the ratio that the Web Content Accessibility Guidelines define.
func contrast(a, b canvas.Color) float64 {
	luminance := func(color canvas.Color) float64 {
		linear := func(channel uint8) float64 { return math.Pow((float64(channel)/255+0.055)/1.055, 2.4) }
		r, g, b := color.Channels()
		return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b) + 0.05
	}
	return max(luminance(a)/luminance(b), luminance(b)/luminance(a))
}

func reduce(c canvas.Color) canvas.Color {
	return hex(uint32(tcell.PaletteColor(c.Index256()).Hex()))
}

func inks(t *Theme) []Ink {
	return []Ink{
		t.Muted, t.Accent, t.Title, t.Key, t.Good, t.Warning, t.Error, t.Entity, t.Component, t.Resource, t.Event, t.System,
		t.Number, t.String, t.Keyword, t.Changed, t.Old, t.Selected, t.Bar, t.Brand, t.Playing, t.Paused, t.Past, t.Alarm,
	}
}

func TestEveryInkCanBeRead(t *testing.T) {
	for _, background := range []canvas.Color{hex(0), hex(0x282c34), hex(0x002b36), hex(0xffffff), hex(0xfdf6e3)} {
		for told, least := range map[canvas.Color]float64{background: 4.5, 0: 2.9} {
			for i, ink := range inks(New(Auto, told)) {
				behind := background
				if ink.BG != 0 {
					behind = ink.BG
				}
				if got := contrast(reduce(ink.FG), reduce(behind)); ink.BG != 0 && got < 3.5 || contrast(reduce(ink.FG), behind) < least*0.75 {
					t.Errorf("ink %d on %x, told %x: too faint in 256 colours", i, background, told)
				}
				if got := contrast(ink.FG, behind); got < least {
					t.Errorf("ink %d on %x, told %x: contrast %.1f", i, background, told, got)
				}
			}
		}
	}
}

func TestSimsColoursStayVisible(t *testing.T) {
	for _, name := range []string{Dark, Light} {
		theme := New(name, 0)
		for _, color := range []canvas.Color{hex(0), hex(0xffffff), hex(0xffff00), hex(0x000080), hex(0x00ffff)} {
			if got := contrast(theme.Legible(color), theme.Background); got < 1.4 {
				t.Errorf("%x on %s: contrast %.1f", color, name, got)
			}
		}
	}
}

func TestMonoHasNoColourAndStillMarksThings(t *testing.T) {
	theme := New(Mono, hex(0))
	for i, ink := range inks(theme) {
		if ink.FG != 0 || ink.BG != 0 {
			t.Errorf("ink %d has colour", i)
		}
	}
	if theme.Selected.Over(canvas.Style{}).Attrs == 0 || theme.Changed == theme.Text || theme.FocusedBorder == theme.Border {
		t.Error("a mark looks like plain text")
	}
}

func TestAnInkLooksTheSameInEveryForm(t *testing.T) {
	t.Setenv("CI", "1")
	for i, ink := range inks(New(Dark, 0)) {
		c := canvas.New(3, 1)
		c.Draw(0, 0, ink.Render("a")+ink.Lipgloss().Render("b")+"c")
		viaLipgloss := c.At(1, 0).Style
		// lipgloss rounds colours on their way through floating point.
		near := viaLipgloss.Attrs == ink.Attrs && contrast(viaLipgloss.FG, ink.FG) < 1.02 && contrast(viaLipgloss.BG, ink.BG) < 1.02
		if c.At(0, 0).Style != ink.Style || !near || c.At(2, 0).Style != (canvas.Style{}) {
			t.Errorf("ink %d: %v, %v and %v", i, c.At(0, 0), c.At(1, 0), c.At(2, 0))
		}
	}
}

func TestFrame(t *testing.T) {
	for width, want := range map[int]string{
		18: "╭ World ──── 2× ─╮\n│inside          │\n╰────────────────╯\n",
		8:  "╭ Wor… ╮\n│inside│\n╰──────╯\n",
		2:  "╭╮\n││\n╰╯\n",
		0:  "\n\n\n",
	} {
		c := canvas.New(20, 3)
		New(Dark, 0).Frame(c.Sub(0, 0, width, 3), "World", "2×", true).Draw(0, 0, "inside")
		if c.String() != want {
			t.Errorf("got\n%swant\n%s", c, want)
		}
	}
}

func TestOnlyANamedThemePaintsItsBackground(t *testing.T) {
	for name, paints := range map[string]bool{Dark: true, Light: true, Auto: false, Mono: false} {
		for _, terminal := range []canvas.Color{0, canvas.Hex(0), canvas.Hex(0xffffff)} {
			c := canvas.New(1, 1)
			New(name, terminal).Paint(c)
			style := c.At(0, 0).Style
			if paints && contrast(style.FG, style.BG) < 7 || !paints && style != (canvas.Style{}) {
				t.Errorf("%s on %06x gives plain text the style %+v", name, terminal, style)
			}
		}
	}
}
