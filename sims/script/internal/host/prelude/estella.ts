// The exports of esengine that need no engine: small helpers, and stand-ins for the
// parts of Estella that only draw.

enum Schedule {
    Startup, First, PreUpdate, Update, PostUpdate, Last,
    FixedPreUpdate = 10, FixedUpdate, FixedPostUpdate,
}

enum DimensionUnit { Px, Percent, Auto }

const vec2 = (x = 0, y = 0) => ({ x, y });
const color = (r = 1, g = 1, b = 1, a = 1) => ({ r, g, b, a });
const auto = () => ({ value: 0, unit: DimensionUnit.Auto });
const nothing = () => {};
const INVALID_TEXTURE = '';

/** The handles that have been given out. A texture or a material is only its path here. */
const handles = new Set<unknown>();

async function load(path: string) {
    handles.add(path).add(INVALID_TEXTURE);
    return { handle: path, width: 1, height: 1 };
}

export const exports = {
    Schedule,
    DimensionUnit,
    vec2,
    vec3: (x = 0, y = 0, z = 0) => ({ x, y, z }),
    color,
    px: (value: number) => ({ value, unit: DimensionUnit.Px }),
    percent: (value: number) => ({ value, unit: DimensionUnit.Percent }),
    auto,
    INVALID_TEXTURE,
    Material: { create: () => 0, createShader: () => 0, createInstance: () => 0, setUniform: nothing, setBlendMode: nothing, release: nothing },
    /** The value of the resource Assets. */
    assets: { loadTexture: load, loadMaterial: load, releaseTexture: nothing },
    isAssetHandle: (value: unknown) => handles.has(value),
};

/** The defaults of the components that hold data and do nothing. They take any field. */
export const inert = {
    Image: { texture: '', color: color(), fillAmount: 1, layer: 0, enabled: true },
    UIRect: {
        anchorMin: vec2(0.5, 0.5), anchorMax: vec2(0.5, 0.5), offsetMin: vec2(), offsetMax: vec2(),
        size: vec2(100, 100), pivot: vec2(0.5, 0.5),
    },
    UINode: {
        position: 0, display: 0, width: auto(), height: auto(),
        insetLeft: auto(), insetTop: auto(), insetRight: auto(), insetBottom: auto(),
    },
    UIVisual: { visualType: 0, texture: '', color: color(), fillAmount: 1, enabled: true },
    Canvas: { designResolution: vec2(1920, 1080), scaleMode: 1, backgroundColor: color(0, 0, 0) },
    ShapeRenderer: { shapeType: 0, color: color(), size: vec2(100, 100), cornerRadius: 0, layer: 0, enabled: true },
    BitmapText: { text: '', color: color(), fontSize: 1, layer: 0, enabled: true },
    UIMask: { enabled: true },
};
