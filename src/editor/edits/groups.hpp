#pragma once

#include "ved/editor/command.hpp"

/// The table's edit commands, one file per group.
namespace ved::edits {

void add_clipboard_commands(CommandTable& table);
void add_select_commands(CommandTable& table);
void add_shape_commands(CommandTable& table);
void add_classic_commands(CommandTable& table);
void add_drawing_commands(CommandTable& table);
void add_modify_commands(CommandTable& table);
void add_building_commands(CommandTable& table);
void add_split_commands(CommandTable& table);
void add_transform_commands(CommandTable& table);
void add_drop_command(CommandTable& table);
void add_tidy_commands(CommandTable& table);
void add_reduce_commands(CommandTable& table);
void add_mirror_commands(CommandTable& table);
void add_object_commands(CommandTable& table);
void add_instance_commands(CommandTable& table);
void add_scatter_command(CommandTable& table);
void add_kit_command(CommandTable& table);
void add_solid_commands(CommandTable& table);
void add_rig_commands(CommandTable& table);
void add_skeleton_commands(CommandTable& table);
void add_joint_commands(CommandTable& table);
void add_clip_commands(CommandTable& table);
void add_borrow_command(CommandTable& table);
void add_key_commands(CommandTable& table);
void add_scene_key_commands(CommandTable& table);
void add_camera_commands(CommandTable& table);
void add_follow_command(CommandTable& table);
void add_pose_commands(CommandTable& table);
void add_weight_commands(CommandTable& table);
void add_twin_command(CommandTable& table);
void add_color_commands(CommandTable& table);
void add_paint_commands(CommandTable& table);
void add_look_commands(CommandTable& table);
void add_target_commands(CommandTable& table);

/// Import, and edits of what a scene holds besides its objects.
void add_scene_commands(CommandTable& table);

}  // namespace ved::edits
