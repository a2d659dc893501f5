package cli

import (
	"io"
	"os"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// A style prepares text for [stream.printStyled]. For a terminal it escapes control
// codes and adds colour. For a file or a pipe it changes nothing.
type style func(string) string

// styles are those of one stream's reports.
type styles struct {
	plain, heading, name, muted style
	good, warning, failure      style
}

// newStyles uses the terminal's own sixteen colours, which suit its background.
func newStyles(onTerminal bool) styles {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.ANSI)
	if os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" {
		renderer.SetColorProfile(termenv.Ascii)
	}
	base := renderer.NewStyle().TabWidth(lipgloss.NoTabConversion)
	colored := func(color termenv.ANSIColor) lipgloss.Style { return base.Foreground(lipgloss.ANSIColor(color)) }
	from := func(look lipgloss.Style) style {
		return func(words string) string {
			if !onTerminal {
				return words
			}
			// lipgloss would pad the lines of a block to one width.
			lines := strings.Split(english.SafeLines(words), "\n")
			return strings.Join(english.Words(lines, func(line string) string { return look.Render(line) }), "\n")
		}
	}
	return styles{
		plain: from(base), heading: from(base.Bold(true)), name: from(colored(termenv.ANSICyan)), muted: from(base.Faint(true)),
		good:    from(colored(termenv.ANSIGreen)),
		warning: from(colored(termenv.ANSIYellow).Bold(true)),
		failure: from(colored(termenv.ANSIRed).Bold(true)),
	}
}
