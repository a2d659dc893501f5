package canvas

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gdamore/tcell/v2"
)

// attrCodes holds the SGR parameters that switch each attribute on and off.
var attrCodes = []struct {
	attr    Attrs
	on, off int
}{{Bold, 1, 22}, {Dim, 2, 22}, {Italic, 3, 23}, {Underline, 4, 24}, {Reverse, 7, 27}, {Strike, 9, 29}}

// Sequence returns the escape sequence that selects the style.
func (s Style) Sequence() string {
	sequence := []byte("\x1b[0")
	for _, code := range attrCodes {
		if s.Attrs&code.attr != 0 {
			sequence = fmt.Appendf(sequence, ";%d", code.on)
		}
	}
	for i, color := range []Color{s.FG, s.BG} {
		if r, g, b := color.Channels(); color != 0 {
			sequence = fmt.Appendf(sequence, ";%d;2;%d;%d;%d", 38+10*i, r, g, b)
		}
	}
	return string(sequence) + "m"
}

type restyling struct {
	from     Style
	sequence string
}

const maxCachedStyles = 4096

// restyle applies an escape sequence. A screen uses the same few over and over.
func (g *grid) restyle(style Style, sequence string) Style {
	if next, ok := g.styles[restyling{style, sequence}]; ok {
		return next
	}
	params, isCSI := strings.CutPrefix(sequence, "\x1b[")
	params, isSGR := strings.CutSuffix(params, "m")
	if !isCSI || !isSGR || strings.Trim(params, "0123456789;:") != "" {
		return style
	}
	if len(g.styles) >= maxCachedStyles {
		clear(g.styles)
	}
	next := style.apply(params)
	g.styles[restyling{style, strings.Clone(sequence)}] = next
	return next
}

func (s Style) apply(params string) Style {
	fields := strings.Split(params, ";")
	next := func() (n int) {
		if len(fields) > 0 {
			first, _, _ := strings.Cut(fields[0], ":")
			n, _ = strconv.Atoi(first) // an empty parameter means 0
			fields = fields[1:]
		}
		return n
	}
	extended := func() Color {
		if next() == 5 {
			return indexed(next())
		}
		return RGB(uint8(next()), uint8(next()), uint8(next()))
	}
	for len(fields) > 0 {
		switch code := next(); {
		case code == 0:
			s = Style{}
		case code == 38:
			s.FG = extended()
		case code == 48:
			s.BG = extended()
		case code == 58:
			extended() // an underline's colour
		case code == 39:
			s.FG = 0
		case code == 49:
			s.BG = 0
		case code/10 == 3 || code/10 == 9:
			s.FG = indexed(code%10 + code/90*8)
		case code/10 == 4 || code/10 == 10:
			s.BG = indexed(code%10 + code/100*8)
		default:
			s.Attrs = s.Attrs.apply(code)
		}
	}
	return s
}

func (a Attrs) apply(param int) Attrs {
	for _, code := range attrCodes {
		switch param {
		case code.on:
			a |= code.attr
		case code.off:
			a &^= code.attr
		}
	}
	return a
}

func indexed(index int) Color { return Hex(uint32(tcell.PaletteColor(index & 0xff).Hex())) }
