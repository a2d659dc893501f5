package recording

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

// This file writes and reads the lines that say what was run, and on which machine.

// A field is a line of the header that stands for one value.
type field struct {
	name  string
	write func() string
	read  func(text string) error
}

func fieldsOf(r *Recording) []field {
	origin, config, m := &r.Origin, &r.Origin.Config, &r.machine
	return []field{
		bind("sim", &origin.Sim, strconv.Quote, unquote),
		bind("digest", &origin.Digest, strconv.Quote, unquote),
		bind("entry", &origin.Entry, strconv.Quote, unquotePath),
		bind("hash-version", &r.hashVersion, formatWhole, upTo(math.MaxInt32)),
		bind("processor", &m.processor, strconv.Quote, unquote),
		bind("arithmetic", &m.arithmetic, strconv.Quote, unquote),
		bind("exp", &m.exp, strconv.Quote, unquote),
		bind("seed", &config.Seed, formatWhole, func(text string) (uint64, error) { return strconv.ParseUint(text, 10, 64) }),
		bind("fixed-step", &config.FixedStep, formatDuration, time.ParseDuration),
		bind("max-delta", &config.MaxDelta, formatDuration, time.ParseDuration),
		bind("max-fixed-steps", &config.MaxFixedSteps, formatWhole, upTo(1000)),
		bind("max-entities", &config.MaxEntities, formatWhole, strconv.Atoi),
	}
}

func bind[T any](name string, value *T, write func(T) string, read func(string) (T, error)) field {
	return field{name, func() string { return write(*value) }, func(text string) (err error) {
		*value, err = read(text)
		return err
	}}
}

// addOrigin writes the script's files too if the origin is embedded. path is the recording's.
func (d *draft) addOrigin(origin Origin, path string) {
	if origin.Embedded {
		origin.Sim = filepath.Base(origin.Sim) // A shared file should not give away the sender's folders.
	} else {
		origin.Sim, origin.Entry = seenFrom(path, origin.Sim), ""
	}
	for _, f := range fieldsOf(&Recording{Origin: origin, machine: thisMachine, hashVersion: core.HashVersion}) {
		if value := f.write(); f.name == "sim" || !slices.Contains([]string{`""`, "0", "0s"}, value) {
			d.addLine("%s %s", f.name, value)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(origin.Params)) {
		d.addLine("param %q %v", name, origin.Params[name])
	}
	if origin.Embedded {
		eachFile(origin.Files, func(name string, data []byte) { d.addLine("file %q %q", name, data) })
	}
}

// eachFile meets no errors, since a script's files are held in memory.
func eachFile(files fs.FS, visit func(name string, data []byte)) {
	_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error {
		if data, err := fs.ReadFile(files, name); err == nil {
			visit(name, data)
		}
		return nil
	})
}

// seenFrom makes a script's absolute path relative to the recording, so that the
// two can be handed out together.
func seenFrom(recording, sim string) string {
	folder, err := filepath.Abs(filepath.Dir(recording))
	if err != nil || !filepath.IsAbs(sim) {
		return sim
	}
	relative, err := filepath.Rel(folder, sim)
	if err != nil {
		return sim
	}
	relative = filepath.ToSlash(relative)
	// A folder must not be taken for the name of a built-in sim.
	if !strings.ContainsAny(relative, "./") {
		return "./" + relative
	}
	return relative
}

func (r *reader) readHeader(word, rest string) error {
	switch word {
	case "param":
		return r.readParam(rest)
	case "file":
		return r.readFile(rest)
	}
	for _, f := range fieldsOf(r.Recording) {
		if f.name != word {
			continue
		}
		if f.read(rest) != nil {
			return fmt.Errorf("%s cannot be %.20q", word, rest)
		}
		r.named = r.named || word == "sim"
		return nil
	}
	return misplaced(word)
}

func (r *reader) readParam(rest string) error {
	var name string
	var value float64
	if _, err := fmt.Sscanf(rest+"\n", "%q %g\n", &name, &value); err != nil {
		return errors.New("a param needs a name in quotes and a number")
	}
	if r.Origin.Params == nil {
		r.Origin.Params = map[string]float64{}
	}
	r.Origin.Params[name] = value
	return nil
}

// The limits of the files within a recording.
const (
	maxFiles     = 20_000
	maxPathBytes = 1024
)

func (r *reader) readFile(rest string) error {
	quoted, _ := strconv.QuotedPrefix(rest)
	name, badName := unquotePath(quoted)
	text, badText := unquote(strings.TrimSpace(rest[len(quoted):]))
	files, _ := r.Origin.Files.(fstest.MapFS)
	switch {
	case badName != nil || name == ".":
		return errors.New("a file needs a path in quotes that stays within its project")
	case badText != nil:
		return fmt.Errorf("the text of %.40q is not whole", name)
	case len(files) == maxFiles:
		return fmt.Errorf("it holds more than %d files, which is the limit", maxFiles)
	case files == nil:
		files = fstest.MapFS{}
		r.Origin.Files, r.Origin.Embedded = files, true
	}
	files[name] = &fstest.MapFile{Data: []byte(text), Mode: 0o444}
	return nil
}

func unquote(text string) (string, error) {
	plain, err := strconv.Unquote(text)
	if err != nil {
		return "", fmt.Errorf("%.20q is not text in quotes", text)
	}
	return plain, nil
}

func unquotePath(text string) (string, error) {
	name, err := unquote(text)
	if err == nil && (!fs.ValidPath(name) || len(name) > maxPathBytes) {
		return "", fs.ErrInvalid
	}
	return name, err
}

func formatWhole[T int | uint64](n T) string { return fmt.Sprint(n) }

// formatDuration keeps to ASCII.
func formatDuration(d time.Duration) string { return strings.Replace(d.String(), "µ", "u", 1) }

// upTo returns a parser of the whole numbers from 0 to limit.
func upTo(limit int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil || n < 0 || n > limit {
			return 0, fmt.Errorf("%.20q is not a whole number from 0 to %d", text, limit)
		}
		return n, nil
	}
}
