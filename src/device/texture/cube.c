/* Seamless cubemaps: filtering across the edges of a face. */
#include "device/texture/coordinates.h"

/* The texel that lies just past one edge, found by pointing at its centre. */
static uint32_t neighbour(uint32_t face, int32_t x, int32_t y, int32_t size)
{
    float s = (float)(2 * x + 1 - size), t = (float)(2 * y + 1 - size), out = (float)size;
    const float directions[SW_CUBE_FACES][3] = {{out, -t, -s}, {-out, -t, s}, {s, out, t},
                                                {s, -out, -t}, {s, -t, out},  {-s, -t, -out}};
    float direction[3];
    for (unsigned axis = 0; axis < 3; axis++) { /* folded over the edge, it is one step inside the next face */
        float part = directions[face][axis];
        direction[axis] = fabsf(part) >= out ? part - copysignf(1, part) : part;
    }
    int32_t new_face;
    project_on_cube(direction, &new_face, &s, &t);
    return ((uint32_t)(new_face * size) + (uint32_t)(t * out)) * (uint32_t)size + (uint32_t)(s * out);
}

/* Only three texels meet at a corner of the cube. They share the weight of the fourth. */
void cube_cross_edges(struct cube_footprint *footprint)
{
    int32_t size = footprint->size;
    uint32_t face = footprint->slice % SW_CUBE_FACES,
             first = (footprint->slice - face) * (uint32_t)size * (uint32_t)size;
    for (int32_t corner = 0; corner < 4; corner++) {
        int32_t x = clamp(footprint->x + corner % 2, -1, size), y = clamp(footprint->y + corner / 2, -1, size);
        int32_t inner_x = clamp(x, 0, size - 1), inner_y = clamp(y, 0, size - 1);
        footprint->numbers[corner] =
            (footprint->slice * (uint32_t)size + (uint32_t)inner_y) * (uint32_t)size + (uint32_t)inner_x;
        if ((x != inner_x) != (y != inner_y)) footprint->numbers[corner] = first + neighbour(face, x, y, size);
        if (x == inner_x || y == inner_y) continue;
        int32_t third = (footprint->weights[corner] + 1) / 3;
        footprint->weights[corner ^ 1] += third;
        footprint->weights[corner ^ 2] += third;
        footprint->weights[corner] -= 2 * third;
    }
}
