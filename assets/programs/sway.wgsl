// Bends the top of a plant in the wind. Its shadow bends with it.

#import chrysalis::{Varyings, Vertex, deform, project, time, world_matrix}

struct Parameters {
    reach: f32,
}

fn vertex(stored: Vertex) -> Varyings {
    var in = deform(stored);
    let phase = world_matrix(in.slot)[3].x;
    in.position.x += sin(2.0 * time() + phase) * parameters.reach * in.uv.y;
    return project(in);
}
