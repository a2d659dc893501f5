package ecs

// A Key is a key or mouse button. Keys go by their DOM codes, which name a place
// on the keyboard, so a code without a constant works too: "Backspace", "F5".
type Key string

// The letters.
const (
	KeyA Key = "KeyA"
	KeyB Key = "KeyB"
	KeyC Key = "KeyC"
	KeyD Key = "KeyD"
	KeyE Key = "KeyE"
	KeyF Key = "KeyF"
	KeyG Key = "KeyG"
	KeyH Key = "KeyH"
	KeyI Key = "KeyI"
	KeyJ Key = "KeyJ"
	KeyK Key = "KeyK"
	KeyL Key = "KeyL"
	KeyM Key = "KeyM"
	KeyN Key = "KeyN"
	KeyO Key = "KeyO"
	KeyP Key = "KeyP"
	KeyQ Key = "KeyQ"
	KeyR Key = "KeyR"
	KeyS Key = "KeyS"
	KeyT Key = "KeyT"
	KeyU Key = "KeyU"
	KeyV Key = "KeyV"
	KeyW Key = "KeyW"
	KeyX Key = "KeyX"
	KeyY Key = "KeyY"
	KeyZ Key = "KeyZ"
)

// The other keys that games use most.
const (
	ArrowUp    Key = "ArrowUp"
	ArrowDown  Key = "ArrowDown"
	ArrowLeft  Key = "ArrowLeft"
	ArrowRight Key = "ArrowRight"
	Space      Key = "Space"
	Enter      Key = "Enter"
)

// The mouse buttons.
const (
	MouseLeft   Key = "MouseLeft"
	MouseMiddle Key = "MouseMiddle"
	MouseRight  Key = "MouseRight"
)
