package cli

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/check"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/source"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// A findingsView writes the report of a check.
type findingsView struct {
	files fs.FS
	// sim is a name or a path, as it was typed.
	sim string
	// opener is the command that opens the sandbox on the run that was checked.
	opener []string
}

// A jsonFinding is an element of the array that check --json prints.
type jsonFinding struct {
	Kind     string       `json:"kind"`
	Severity string       `json:"severity"`
	Systems  []string     `json:"systems"`
	Message  string       `json:"message"`
	Sources  []jsonSource `json:"sources"`
	Frame    int          `json:"frame"`
	Evidence string       `json:"evidence"`
	Remedy   string       `json:"remedy"`
	Command  string       `json:"command,omitempty"`
}

type jsonSource struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column,omitempty"`
}

func (v findingsView) writeJSON(out *stream, findings []check.Finding) {
	array := make([]jsonFinding, len(findings))
	for i, f := range findings {
		array[i] = jsonFinding{
			Kind: f.Kind, Severity: string(f.Severity), Systems: append([]string{}, f.Systems...), Message: f.Message,
			Sources: []jsonSource{}, Frame: f.Frame, Evidence: strings.Join(f.Evidence, "\n"), Remedy: f.Remedy, Command: v.command(f),
		}
		for _, at := range f.Sources {
			if at.File != "" {
				array[i].Sources = append(array[i].Sources, jsonSource{v.path(at.File), at.Line, at.Column})
			}
		}
	}
	out.printJSON(array, "  ")
}

func (v findingsView) writeText(out *stream, f check.Finding) {
	severity := out.warning
	if f.IsProblem() {
		severity = out.failure
	}
	out.printStyled(severity(fmt.Sprintf("%s[%s]", f.Severity, f.Kind)), ": ", out.heading(f.Message))
	for _, at := range f.Sources {
		for _, line := range v.quote(at) {
			out.printStyled(out.name(line))
		}
	}
	writeLabelled(out, "seen:", f.Evidence)
	writeLabelled(out, "remedy:", text.Wrap(english.Safe(f.Remedy), 90))
	if command := v.command(f); command != "" {
		writeLabelled(out, "open:", []string{command})
	}
	out.printStyled()
}

func writeLabelled(out *stream, label string, lines []string) {
	for _, line := range lines {
		out.printStyled(out.muted(fmt.Sprintf("%9s", label)), " ", out.plain(line))
		label = ""
	}
}

// quote gives a place, its line if the source is at hand, and a mark under the column.
func (v findingsView) quote(at trace.Source) []string {
	if at.File == "" {
		return nil
	}
	place := fmt.Sprintf("%s:%d", v.path(at.File), at.Line)
	if at.Column > 0 {
		place += ":" + strconv.Itoa(at.Column)
	}
	quoted := []string{"      --> " + place}
	code, err := source.Read(v.files, at.File)
	lines := strings.Split(code, "\n")
	if err != nil || at.Line < 1 || at.Line > len(lines) {
		return quoted
	}
	const width = 110
	line := []rune(strings.ReplaceAll(strings.TrimRight(lines[at.Line-1], " \t\r"), "\t", " "))
	indent := len(line) - len([]rune(strings.TrimLeft(string(line), " ")))
	column := min(max(at.Column-1, indent), len(line))
	from := max(indent, column-width*2/3) // A minified script has very long lines.
	shown := text.Truncate(english.Safe(string(line[from:min(len(line), from+2*width)])), width)
	quoted = append(quoted, fmt.Sprintf("%7d | %s", at.Line, shown))
	if at.Column > 0 {
		quoted = append(quoted, "        | "+strings.Repeat(" ", text.Width(english.Safe(string(line[from:column]))))+"^")
	}
	return quoted
}

// path writes a file's name so that it can be opened from here, if it is on this disk.
func (v findingsView) path(file string) string {
	if filepath.IsAbs(file) {
		if here, err := os.Getwd(); err == nil {
			if relative, err := filepath.Rel(here, file); err == nil && filepath.IsLocal(relative) {
				return relative
			}
		}
		return file
	}
	// A script's files are named from its project's folder, which is the sim or lies above it.
	for folder := filepath.Clean(v.sim); ; folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, file)); err == nil {
			return filepath.Join(folder, file)
		}
		if folder == filepath.Dir(folder) {
			return file
		}
	}
}

func (v findingsView) command(f check.Finding) string {
	if len(f.Lines) == 0 {
		return ""
	}
	words := english.Words(v.opener, shellWord)
	for _, line := range f.Lines {
		words = append(words, "-e", shellWord(line))
	}
	return strings.Join(words, " ")
}

func (findingsView) writeSummary(out io.Writer, sim string, report check.Report, took time.Duration) {
	for _, caveat := range report.Caveats {
		fmt.Fprintln(out, english.Safe(caveat))
	}
	summary := english.Safe(sim) + ": " + report.Summary()
	if report.Frames > 0 {
		summary += fmt.Sprintf(" in %s, with %s swapped (%v)", text.Count(report.Frames, "frame"),
			text.Count(len(report.Pairs), "pair")+" of systems", took.Round(100*time.Millisecond))
	}
	fmt.Fprintln(out, summary)
}
