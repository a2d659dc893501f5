package canvas

import (
	"fmt"
	"strconv"
	"strings"
)

// attrCodes holds the SGR parameters that switch each attribute on and off.
var attrCodes = []struct {
	attr    Attrs
	on, off int
}{{Bold, 1, 22}, {Dim, 2, 22}, {Italic, 3, 23}, {Underline, 4, 24}, {Reverse, 7, 27}}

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
	trueColor := func() Color {
		next() // It is 2, since themes write no other kind of colour.
		return RGB(uint8(next()), uint8(next()), uint8(next()))
	}
	for len(fields) > 0 {
		switch code := next(); code {
		case 0:
			s = Style{}
		case 38:
			s.FG = trueColor()
		case 48:
			s.BG = trueColor()
		case 39:
			s.FG = 0
		case 49:
			s.BG = 0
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
