// Package theme holds the sandbox's colours, and the styles made from them.
//
// [Auto] leaves the terminal's own background and text colour as they are, so the
// sandbox looks at home in it, and takes the rest from a palette that suits them.
// [Dark] and [Light] paint those two as well, so they are legible on any terminal.
package theme

import (
	"cmp"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

// The themes that a user can choose.
const (
	Auto  = "auto" // dark or light, as the terminal says
	Dark  = "dark"
	Light = "light"
	Mono  = "mono" // no colour at all
)

// Names lists the themes.
var Names = []string{Auto, Dark, Light, Mono}

// A Theme has an ink for each thing that the screen can say.
type Theme struct {
	// Background is the colour behind everything, or the best guess at it.
	Background canvas.Color
	// Colorless is set when only attributes can be used.
	Colorless bool

	Text, Strong, Muted, Faint Ink // from most to least noticeable, after plain Text
	Accent, Title, Key         Ink // the current thing; a heading; a key in a hint
	Border, FocusedBorder      Ink
	Good, Warning, Error       Ink

	Entity, Component, Resource, Event, System Ink
	Number, String, Keyword                    Ink
	Changed, Old                               Ink // a value just written, and the one before it
	Aside                                      Ink // a value beside a line of code

	Selected               Ink // the row under the cursor
	Bar                    Ink // the header's strip
	Brand, Playing, Paused Ink // badges
	Past, Alarm            Ink // badges: looking at history; something is wrong

	palette palette
	opaque  bool
}

// New returns the named theme. The background is the terminal's, or zero while
// that is unknown.
func New(name string, background canvas.Color) *Theme {
	p := paletteFor(name, background)
	opaque := name == Dark || name == Light
	if opaque || background == 0 || isLight(background) != isLight(p.background) {
		background = p.background
	}
	t := &Theme{Background: background, Colorless: name == Mono, palette: p, opaque: opaque}

	// Each ink has attributes to fall back on, so that no meaning rests on colour.
	ink := func(fg canvas.Color, always, colorless canvas.Attrs) Ink {
		if t.Colorless {
			return NewInk(canvas.Style{Attrs: always | colorless})
		}
		return NewInk(canvas.Style{FG: fg, Attrs: always})
	}
	filled := func(fg, bg canvas.Color, attrs canvas.Attrs) Ink {
		if t.Colorless || bg == 0 {
			return NewInk(canvas.Style{Attrs: attrs | canvas.Reverse})
		}
		return NewInk(canvas.Style{FG: fg, BG: bg, Attrs: attrs})
	}
	badge := func(bg canvas.Color) Ink { return filled(p.onBadge, bg, canvas.Bold) }

	t.Text, t.Strong = ink(0, 0, 0), ink(0, canvas.Bold, 0)
	t.Muted, t.Faint = ink(p.muted, 0, 0), ink(p.faint, 0, canvas.Dim)
	t.Accent, t.Title, t.Key = ink(p.blue, 0, canvas.Bold), ink(p.blue, canvas.Bold, 0), ink(p.amber, canvas.Bold, 0)
	t.Border, t.FocusedBorder = ink(p.border, 0, canvas.Dim), ink(p.blue, 0, canvas.Bold)
	t.Good, t.Warning, t.Error = ink(p.green, 0, 0), ink(p.amber, 0, canvas.Bold), ink(p.red, canvas.Bold, 0)
	t.Entity, t.Component, t.Resource = ink(p.cyan, 0, 0), ink(p.teal, 0, 0), ink(p.orange, 0, 0)
	t.Event, t.System = ink(p.pink, 0, 0), ink(p.violet, 0, 0)
	t.Number, t.String, t.Keyword = ink(p.orange, 0, 0), ink(p.green, 0, 0), ink(p.violet, 0, canvas.Bold)
	t.Changed, t.Old = ink(p.amber, canvas.Bold, canvas.Underline), ink(p.muted, 0, canvas.Dim)
	t.Aside = ink(p.cyan.Mix(p.muted, 0.5), canvas.Italic, canvas.Dim)
	t.Selected, t.Bar = filled(p.text, p.selection, canvas.Bold), filled(p.text, p.surface, 0)
	t.Brand, t.Playing, t.Paused = badge(p.blue), badge(p.green), badge(p.amber)
	t.Past, t.Alarm = badge(p.violet), badge(p.red)
	return t
}

// Opaque returns the theme for a picture, which has no terminal's colours to fall back on.
func (t *Theme) Opaque() *Theme {
	opaque := new(*t)
	opaque.opaque = true
	return opaque
}

// Paint gives the theme's own colours to the cells that would have the terminal's, if
// the theme has its own. Call it on the finished picture.
func (t *Theme) Paint(c canvas.Canvas) {
	if !t.opaque {
		return
	}
	c.Restyle(func(style canvas.Style) canvas.Style {
		style.FG, style.BG = cmp.Or(style.FG, t.palette.text), cmp.Or(style.BG, t.Background)
		return style
	})
}

// Series returns the ink for the nth of several things to tell apart, such as
// the lines of a plot.
func (t *Theme) Series(n int) Ink {
	inks := []Ink{t.Accent, t.Resource, t.Good, t.Event, t.Entity, t.Warning, t.System, t.Component}
	return inks[n%len(inks)]
}

// Legible returns a sim's colour, moved just far enough from the background to
// be seen on it: sims are written for dark screens, and white is their default.
func (t *Theme) Legible(color canvas.Color) canvas.Color {
	brightness := color.Brightness()
	switch {
	case t.Colorless:
		return 0
	case brightness > t.palette.brightest:
		r, g, b := color.Channels()
		if max(r, g, b)-min(r, g, b) < 32 { // white is the sim's ink, so it becomes ours
			return color.Mix(canvas.Hex(0), 1-t.palette.white/brightness)
		}
		return color.Mix(canvas.Hex(0), 1-t.palette.brightest/brightness)
	case brightness < t.palette.darkest:
		return color.Mix(canvas.Hex(0xffffff), (t.palette.darkest-brightness)/(1-brightness))
	}
	return color
}
