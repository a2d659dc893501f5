package cli

import "github.com/ecs-sandbox/ecs-sandbox/ecs/english"

// styles prepare one line's words for [stream.printStyled]. They always escape control codes, and on a terminal they
// add colour. The colours are among the terminal's own sixteen, so they suit its background.
type styles struct{ hasColor bool }

func (s styles) plain(words string) string   { return english.Safe(words) }
func (s styles) heading(words string) string { return s.paint("1", words) }    // bold
func (s styles) muted(words string) string   { return s.paint("2", words) }    // faint
func (s styles) name(words string) string    { return s.paint("36", words) }   // cyan
func (s styles) good(words string) string    { return s.paint("32", words) }   // green
func (s styles) warning(words string) string { return s.paint("1;33", words) } // bold yellow
func (s styles) failure(words string) string { return s.paint("1;31", words) } // bold red

func (s styles) paint(code, words string) string {
	if !s.hasColor || words == "" {
		return s.plain(words)
	}
	return "\x1b[" + code + "m" + s.plain(words) + "\x1b[0m"
}
