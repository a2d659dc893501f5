package theme

import "github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"

type palette struct {
	background, surface, selection, onBadge canvas.Color
	text, muted, faint, border              canvas.Color

	blue, cyan, teal, green, amber, orange, red, pink, violet canvas.Color

	// A sim's colours are kept between the first two brightnesses, and its white
	// is given the third.
	darkest, brightest, white float64
}

var hex = canvas.Hex

var dark = palette{
	background: hex(0x15171f), surface: hex(0x252938), selection: hex(0x2d3448), onBadge: hex(0x12141c),
	text: hex(0xdde2f2), muted: hex(0x9499ba), faint: hex(0x666e8c), border: hex(0x474e69),
	blue: hex(0x74a8ff), cyan: hex(0x6fd6f5), teal: hex(0x5cdcc0), green: hex(0x97dd7a), amber: hex(0xf7c861),
	orange: hex(0xffa26e), red: hex(0xff7585), pink: hex(0xf791d0), violet: hex(0xbc9dff),
	darkest: 0.25, brightest: 1, white: 1,
}

var light = palette{
	background: hex(0xfcfcfa), surface: hex(0xe6e9f2), selection: hex(0xcfddfa), onBadge: hex(0xffffff),
	text: hex(0x232838), muted: hex(0x5c647c), faint: hex(0x868da3), border: hex(0xb2b8ca),
	blue: hex(0x1f5fd0), cyan: hex(0x076f94), teal: hex(0x057563), green: hex(0x2f7a1c), amber: hex(0x946000),
	orange: hex(0xb44c0a), red: hex(0xcb1f2d), pink: hex(0xb02a86), violet: hex(0x7040cc),
	darkest: 0, brightest: 0.58, white: 0.22,
}

// either is for a terminal that will not say what its background is. Its middle
// tones read on black and on white, and what it fills has both colours set.
var either = palette{
	background: dark.background, surface: dark.surface, selection: dark.selection, onBadge: dark.onBadge,
	text: dark.text, muted: hex(0x838ba5), faint: hex(0x747b94), border: hex(0x6a718a),
	blue: hex(0x4f8cf5), cyan: hex(0x1f9cc4), teal: hex(0x17a38a), green: hex(0x4ca336), amber: hex(0xbd8610),
	orange: hex(0xdd7230), red: hex(0xee5266), pink: hex(0xd95cb0), violet: hex(0x9a74f0),
	darkest: 0.25, brightest: 0.8, white: 0.7,
}

func paletteFor(name string, background canvas.Color) palette {
	switch {
	case name == Auto && background == 0:
		return either
	case name == Light || name == Auto && isLight(background):
		return light
	}
	return dark
}

func isLight(background canvas.Color) bool { return background.Brightness() > 0.5 }
