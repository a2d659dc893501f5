package folder

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// ManifestName is the file that describes a project.
const ManifestName = "project.esproject"

// manifestVersion is the newest formatVersion that can be read.
const manifestVersion = 1

// A Manifest is a project's settings. Fields that only Estella uses are ignored.
type Manifest struct {
	FormatVersion    json.Number
	Name             string
	Description      string
	Controls         string
	DefaultScene     string
	DesignResolution *Size
	MaxFixedSteps    *float64
	Scripts          struct{ Main string }

	warnings []trace.Note
}

// A Size is in world units.
type Size struct{ Width, Height float64 }

// Manifest reads the project's settings. A project without any has the zero Manifest.
func (c *Copy) Manifest() (Manifest, error) {
	if !c.Exists(ManifestName) {
		return Manifest{}, nil
	}
	text, err := c.Text(ManifestName)
	if err != nil {
		return Manifest{}, err
	}
	return parseManifest(text)
}

func parseManifest(text string) (Manifest, error) {
	var m Manifest
	if offset, mistake := userfile.FindJSONMistake([]byte(text)); mistake != "" {
		return m, errorAt(text, offset, mistake)
	}
	err := json.Unmarshal([]byte(text), &m)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return m, errorAt(text, int(wrong.Offset)-1, expected(wrong.Field))
	}
	if version, _ := m.FormatVersion.Float64(); version > manifestVersion {
		return m, errorAt(text, offsetOf(text, "formatVersion"), fmt.Sprintf(
			"format version %.20s is newer than this program, which reads %d. Update ecs-sandbox", m.FormatVersion, manifestVersion))
	}
	m.DefaultScene, m.Scripts.Main = cleanPath(m.DefaultScene), cleanPath(m.Scripts.Main)
	field := m.invalidField()
	if err != nil { // only json.Number has an error of another type
		field = "formatVersion"
	}
	if field != "" {
		return m, errorAt(text, offsetOf(text, field), expected(field))
	}
	m.warnings = unknownFields(text)
	return m, nil
}

// cleanPath spells a setting's path as io/fs does. An empty one stays empty.
func cleanPath(given string) string {
	if given = strings.TrimSpace(given); given == "" {
		return ""
	}
	return path.Clean(strings.ReplaceAll(given, `\`, "/"))
}

// invalidField names a field whose value is out of range, or returns "".
func (m Manifest) invalidField() string {
	switch size, steps := m.DesignResolution, m.MaxFixedSteps; {
	case m.DefaultScene != "" && (!fs.ValidPath(m.DefaultScene) || !HasExtension(m.DefaultScene, SceneExtension)):
		return "defaultScene"
	case m.Scripts.Main != "" && (!fs.ValidPath(m.Scripts.Main) || !isScript(m.Scripts.Main)):
		return "scripts"
	case size != nil && (size.Width <= 0 || size.Height <= 0):
		return "designResolution"
	case steps != nil && (*steps < 1 || *steps > 1000 || *steps != math.Trunc(*steps)):
		return "maxFixedSteps"
	}
	return ""
}

var (
	ownFields     = []string{"formatVersion", "name", "description", "controls", "defaultScene", "designResolution", "maxFixedSteps", "scripts"}
	estellaFields = []string{
		"$schema", "acceptance", "created", "engine", "engineBuildId", "features", "layout", "modified",
		"packaging", "screenPresets", "spineVersion", "tag", "version",
	}
)

// maxWarnings keeps a file of the wrong kind from filling the log.
const maxWarnings = 10

// unknownFields warns of each field that neither the sandbox nor Estella knows.
func unknownFields(text string) (warnings []trace.Note) {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal([]byte(text), &fields) // the text has been parsed once already
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		matches := func(known string) bool { return strings.EqualFold(known, field) }
		if slices.ContainsFunc(ownFields, matches) || slices.ContainsFunc(estellaFields, matches) || len(warnings) == maxWarnings {
			continue
		}
		warnings = append(warnings, trace.Note{
			Kind: trace.Warned, Source: sourceAt(text, offsetOf(text, field)),
			Text: fmt.Sprintf("%s has no setting %.60q, so it is ignored.%s", ManifestName, field, english.Suggest(field, ownFields)),
		})
	}
	return warnings
}

// expected says what a field must be.
func expected(field string) string {
	field, _, _ = strings.Cut(field, ".")
	field = strings.ToLower(field)
	switch field {
	case "":
		return `it must hold an object, such as {"name": "Mine"}`
	case "formatversion":
		return `formatVersion must be a number, such as "1"`
	case "defaultscene":
		return "defaultScene must be the path of an .esscene file inside the project's folder"
	case "designresolution":
		return `designResolution must be a size above zero, such as {"width": 800, "height": 600}`
	case "scripts":
		return `scripts must name a script inside the project's folder, such as {"main": "src/game.ts"}`
	case "maxfixedsteps":
		return "maxFixedSteps must be a whole number from 1 to 1000"
	}
	return field + " must be text, in double quotes"
}

func offsetOf(text, field string) int { return strings.Index(text, `"`+field+`"`) }

func sourceAt(text string, offset int) trace.Source {
	return trace.SourceAfter(ManifestName, []byte(text[:max(0, min(offset, len(text)))]))
}

func errorAt(text string, offset int, problem string) error {
	at := sourceAt(text, offset)
	return fmt.Errorf("%s:%d:%d: %s", at.File, at.Line, at.Column, problem)
}
