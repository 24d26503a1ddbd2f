// Meshes, skeletons and assets as Unreal would have them.
#pragma once

#include "testing.hpp"

#include "Bridge/Cook.h"

// Adds a grid from `corner` along `u` and `v`, which are its UVs too. It faces along v x u.
void add_grid(Mesh &mesh, Vec corner, Vec u, Vec v, uint32_t cells, uint32_t material = 0);
// About the origin. Its top has the material 1.
Mesh box_mesh(Vec half_size);
// Positive if the triangles face outwards, as Unreal winds them.
double volume_of(const Mesh &mesh);
Box bounds_of(const Mesh &mesh, const Transform &place = {});
// The share of corners whose normal is on the front of their triangle.
double share_facing_front(const Mesh &mesh);

// 180 cm tall with its arms out, facing along Y as Unreal's mannequin does.
Skeleton mannequin();
std::size_t index_of(const Skeleton &skeleton, const char *name);
// Turns a bone about its origin, and all below it along.
void bend(Pose &pose, const Skeleton &skeleton, const char *name, Quat rotation);

std::shared_ptr<const Asset> loaded(const std::optional<Cooked> &cooked);
// A cube of 40 cm and 64 kg, in one piece.
std::shared_ptr<const Asset> brick();
