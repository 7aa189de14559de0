// Decides, for each instance, its level of detail and the lists that it belongs in.
const LEVELS = 8u;

// The bits of a choice. The lowest three are the level.
const FIRST = 8u;
const SECOND = 16u;
const SEEN = 32u;
const IN_VIEW = 64u;

struct Sphere {
    center: vec3f,
    signed_radius: f32,
}

// Neighbouring instances of one mesh.
struct Group {
    start: u32,
    end: u32,
    errors: array<f32, LEVELS>,
}

@group(0) @binding(2) var<storage, read_write> spheres: array<Sphere>;
@group(0) @binding(3) var<storage, read_write> groups: array<Group>;
@group(0) @binding(4) var<storage, read_write> choices: array<u32>;

// The centre and the radius.
fn in_view_space(sphere: Sphere) -> vec4f {
    return vec4f((view.view_from_world * vec4f(sphere.center, 1.0)).xyz, abs(sphere.signed_radius) + view.slack);
}

@compute @workgroup_size(256)
fn choose(@builtin(global_invocation_id) id: vec3u) {
    let instance = groups[id.y].start + id.x;
    if instance >= groups[id.y].end {
        return;
    }
    let sphere = in_view_space(spheres[instance]);
    let radius = abs(spheres[instance].signed_radius);
    let gap = distance(spheres[instance].center, view.coarse_eye) - radius;
    let allowed = min((view.least_error + view.error_per_distance * gap) / radius, view.most_radii);
    var choice = 0u;
    while choice + 1u < LEVELS && groups[id.y].errors[choice + 1u] < allowed {
        choice++;
    }
    if view.culls == 0u || all(abs(sphere.xy) - sphere.z * view.slopes <= sphere.w * view.secants) {
        let was_hidden = view.trusts_last_frame == 1u && (choices[instance] & (IN_VIEW | SEEN)) == IN_VIEW;
        let may_wait = view.keeps_order == 0u || spheres[instance].signed_radius > 0.0;
        // It counts as seen until `test` finds otherwise.
        choice |= IN_VIEW | SEEN | select(FIRST, 0u, was_hidden && may_wait);
    }
    choices[instance] = choice;
}

fn is_hidden(center: vec3f, radius: f32) -> bool {
    let nearest = center.z - radius;
    if nearest <= view.near_far.x {
        return false;
    }
    // The rectangle between the planes through the eye that touch the sphere.
    let tangent = sqrt(center.xy * center.xy + (center.z - radius) * (center.z + radius));
    let low = (center.xy * tangent - center.z * radius) / (center.z * tangent + center.xy * radius);
    let high = (center.xy * tangent + center.z * radius) / (center.z * tangent - center.xy * radius);
    let middle = view.viewport / 2.0;
    let first = vec2u(clamp(middle + low * view.focal_pixels - 0.1, vec2f(0.0), view.viewport - 1.0));
    let last = vec2u(clamp(middle + high * view.focal_pixels + 0.1, vec2f(0.0), view.viewport - 1.0));

    // A crowd has many small gaps, so a dozen fine texels across hide far more than the usual two coarse ones.
    let span = last - first;
    let level = min(firstLeadingBit((max(span.x, span.y) / 12u) | 1u), TOP);
    let width = f32(2u << level);
    let reach = radius + 0.8 * width / view.focal_pixels * (center.z + radius);
    for (var y = first.y >> (level + 1u); y <= (last.y >> (level + 1u)); y++) {
        for (var x = first.x >> (level + 1u); x <= (last.x >> (level + 1u)); x++) {
            if pyramid[pyramid_index(view.viewport, level, vec2u(x, y))] >= nearest {
                let ray = normalize(vec3f((vec2f(vec2u(x, y)) + 0.5) * width - middle, view.focal_pixels));
                if length(cross(ray, center)) <= reach {
                    return false;
                }
            }
        }
    }
    return true;
}

@compute @workgroup_size(256)
fn test(@builtin(global_invocation_id) id: vec3u) {
    let instance = groups[id.y].start + id.x;
    if instance >= groups[id.y].end || (choices[instance] & IN_VIEW) == 0u {
        return;
    }
    let sphere = in_view_space(spheres[instance]);
    if is_hidden(sphere.xyz, sphere.w) {
        choices[instance] &= ~SEEN;
    } else if (choices[instance] & FIRST) == 0u {
        choices[instance] |= SECOND;
    }
}
