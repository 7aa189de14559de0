{
let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
    label: Some("descriptor"),
    layout: Some(&device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(&camera_layout)],
        ..Default::default()
    })),
    vertex: wgpu::VertexState {
        module: &descriptor_module,
        entry_point: Some("from_buffer"),
        compilation_options: wgpu::PipelineCompilationOptions {
            constants: &[("scale", 2.0)],
            ..Default::default()
        },
        buffers: &[Some(wgpu::VertexBufferLayout {
            array_stride: 24,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &[
                wgpu::VertexAttribute { format: wgpu::VertexFormat::Float32x3, offset: 0, shader_location: 0 },
                wgpu::VertexAttribute { format: wgpu::VertexFormat::Unorm8x4, offset: 12, shader_location: 1 },
                wgpu::VertexAttribute { format: wgpu::VertexFormat::Float32x2, offset: 16, shader_location: 2 },
            ],
        })],
    },
    primitive: wgpu::PrimitiveState {
        topology: wgpu::PrimitiveTopology::TriangleStrip,
        strip_index_format: Some(wgpu::IndexFormat::Uint16),
        front_face: wgpu::FrontFace::Ccw,
        cull_mode: Some(wgpu::Face::Front),
        ..Default::default()
    },
    depth_stencil: Some(wgpu::DepthStencilState {
        format: wgpu::TextureFormat::Depth24PlusStencil8,
        depth_write_enabled: Some(true),
        depth_compare: Some(wgpu::CompareFunction::Less),
        stencil: wgpu::StencilState {
            front: wgpu::StencilFaceState::IGNORE,
            back: wgpu::StencilFaceState {
                compare: wgpu::CompareFunction::Always,
                fail_op: wgpu::StencilOperation::Keep,
                depth_fail_op: wgpu::StencilOperation::Keep,
                pass_op: wgpu::StencilOperation::IncrementWrap,
            },
            read_mask: !0,
            write_mask: 0xf,
        },
        bias: wgpu::DepthBiasState {
            constant: -3,
            slope_scale: 1.5,
            clamp: 0.0,
        },
    }),
    multisample: wgpu::MultisampleState {
        count: 4,
        mask: 0x5,
        alpha_to_coverage_enabled: true,
        ..Default::default()
    },
    fragment: Some(wgpu::FragmentState {
        module: &descriptor_module,
        entry_point: Some("shade"),
        compilation_options: Default::default(),
        targets: &[Some(wgpu::ColorTargetState {
            format: wgpu::TextureFormat::Rgba8UnormSrgb,
            blend: Some(wgpu::BlendState {
                color: wgpu::BlendComponent {
                    operation: wgpu::BlendOperation::Add,
                    src_factor: wgpu::BlendFactor::SrcAlpha,
                    dst_factor: wgpu::BlendFactor::OneMinusSrcAlpha,
                },
                alpha: wgpu::BlendComponent {
                    operation: wgpu::BlendOperation::Add,
                    src_factor: wgpu::BlendFactor::One,
                    dst_factor: wgpu::BlendFactor::OneMinusSrcAlpha,
                },
            }),
            write_mask: wgpu::ColorWrites::from_bits_truncate(0b1001),
        })],
    }),
    multiview_mask: None,
    cache: None,
});
}
