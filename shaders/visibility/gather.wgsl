// Copies a group's chosen instances into a list, level by level, and fills in one indirect draw for each level.
// An atomic counter would be simpler, and would shuffle them in every frame. A prefix sum keeps their order.
struct Draw {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: u32,
    first_instance: u32,
}

struct Arguments {
    // The bit of a choice that puts an instance in this list.
    wanted: u32,
    draws: array<Draw>,
}

@group(0) @binding(5) var<storage, read_write> source: array<array<u32, 13>>;
@group(0) @binding(6) var<storage, read_write> list: array<array<u32, 13>>;
@group(0) @binding(7) var<storage, read_write> arguments: Arguments;

// A count for each level, of 16 bits each.
var<workgroup> sums: array<vec4u, 256>;

fn one_of(level: u32) -> vec4u {
    return select(vec4u(0u), vec4u(1u << ((level % 2u) * 16u)), vec4u(0u, 1u, 2u, 3u) == vec4u(level / 2u));
}

fn count_of(counts: vec4u, level: u32) -> u32 {
    return (counts[level / 2u] >> ((level % 2u) * 16u)) & 0xffffu;
}

@compute @workgroup_size(256)
fn gather(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let start = groups[id.y].start;
    let share = (groups[id.y].end - start + 255u) / 256u;
    let first = start + thread * share;
    let end = min(first + share, groups[id.y].end);
    var own = vec4u(0u);
    for (var instance = first; instance < end; instance++) {
        if (choices[instance] & arguments.wanted) != 0u {
            own += one_of(choices[instance] % LEVELS);
        }
    }

    var sum = own;
    for (var step = 1u; step <= 256u; step *= 2u) {
        sums[thread] = sum;
        workgroupBarrier();
        if thread >= step {
            sum += sums[thread - step];
        }
        workgroupBarrier();
    }

    var next: array<u32, LEVELS>;
    var level_start = start;
    for (var level = 0u; level < LEVELS; level++) {
        let count = count_of(sums[255], level);
        if thread == level {
            arguments.draws[id.y * LEVELS + level].instance_count = count;
            arguments.draws[id.y * LEVELS + level].first_instance = level_start;
        }
        next[level] = level_start + count_of(sum - own, level);
        level_start += count;
    }
    for (var instance = first; instance < end; instance++) {
        if (choices[instance] & arguments.wanted) != 0u {
            let level = choices[instance] % LEVELS;
            list[next[level]] = source[instance];
            next[level]++;
        }
    }
}
